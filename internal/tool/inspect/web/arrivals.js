import { $ } from './dom.js';

const LONG = 100_000; // characters; a text box is slow beyond this

// watchArrivals reports whatever is typed, pasted, dropped or opened.
export function watchArrivals({ typed, pasted, opened, refused }) {
  const takeText = text => (text.length > LONG ? opened('pasted text', new Blob([text])) : pasted(text));
  const take = transfer => {
    const [file] = transfer.files;
    const entry = [...transfer.items].find(item => item.kind === 'file')?.webkitGetAsEntry();
    const text = transfer.getData('text');
    if (entry?.isDirectory) refused(`${entry.name} is a folder. Open one of the files in it.`);
    // A word processor copies a picture of the text along with the text.
    else if (file && !(text && file.type.startsWith('image/'))) opened(file.name, file);
    else if (text.trim()) takeText(text);
  };

  $('text').addEventListener('input', () => typed($('text').value));
  document.addEventListener('paste', event => {
    const { target, clipboardData } = event;
    const text = clipboardData.getData('text');
    const addsToText = target === $('text') && text && text.length <= LONG && target.selectionEnd - target.selectionStart < target.value.length;
    if (addsToText || target instanceof HTMLInputElement) return;
    event.preventDefault();
    take(clipboardData);
  });

  $('open').addEventListener('click', () => $('file').click());
  $('file').addEventListener('change', () => {
    const [file] = $('file').files;
    if (file) opened(file.name, file);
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
    take(event.dataTransfer);
  });
}
