import { $, count } from './dom.js';

const PROMPT = $('text').placeholder;
const LONG = 100_000; // characters; a text box is slow beyond this
const PAUSE = 150; // milliseconds after typing

// showName stands in for an input that is not in the text box.
export function showName(name) {
  $('text').value = '';
  $('text').placeholder = `${name}\n\n${PROMPT}`;
}

// watchInput calls take(name, content) for whatever is typed, pasted, dropped or opened.
export function watchInput(take) {
  let timer;
  const takeWhole = (name, content) => {
    clearTimeout(timer);
    showName(`${name}, ${count(content.size, 'byte')}`);
    take(name, content);
  };
  const takeText = text => {
    if (text.length > LONG) return takeWhole('pasted text', new Blob([text]));
    $('text').value = text;
    $('text').dispatchEvent(new Event('input'));
  };

  $('text').addEventListener('input', () => {
    clearTimeout(timer);
    $('text').placeholder = PROMPT;
    const text = $('text').value;
    // A line end says that this is text, and not a packet's own bytes.
    timer = setTimeout(() => take('input', text.trim() && `${text}\n`), PAUSE);
  });
  document.addEventListener('paste', event => {
    const text = event.clipboardData.getData('text');
    if (!text || event.target instanceof HTMLInputElement || (event.target === $('text') && text.length <= LONG)) return;
    event.preventDefault();
    takeText(text);
  });

  $('open').addEventListener('click', () => $('file').click());
  $('file').addEventListener('change', () => {
    const [file] = $('file').files;
    if (file) takeWhole(file.name, file);
    $('file').value = '';
  });

  document.addEventListener('dragover', event => {
    event.preventDefault();
    document.body.classList.add('dropping');
  });
  document.addEventListener('dragleave', () => document.body.classList.remove('dropping'));
  document.addEventListener('drop', event => {
    event.preventDefault();
    document.body.classList.remove('dropping');
    const [file] = event.dataTransfer.files;
    if (file) takeWhole(file.name, file);
    else takeText(event.dataTransfer.getData('text'));
  });
}
