import { downloadGiven, onInputGone, turns, upload } from './api.js';
import { watchArrivals } from './arrivals.js';
import { $, baseName, count } from './dom.js';
import { fileOf, keepFile } from './files.js';
import { notify } from './notices.js';
import { working } from './progress.js';
import { NO_INPUT, newWork, state } from './state.js';

const isFile = input => input.text === undefined;

// Input is the Input pane. It holds either text that can be typed over, or a file that cannot.
export class Input {
  #start; // the server's last reply to 'start'
  #onDisk = null; // the file that was opened in this tab, and the id of its input
  #isOpeningGiven = false;
  #turn = turns();
  #actions;

  constructor(start, actions) {
    this.#start = start;
    this.#actions = actions;
    onInputGone(signal => this.#upload(signal));
    watchArrivals({
      typed: text => {
        this.#turn();
        state.input = { ...NO_INPUT, text };
        notify('refused');
        actions.typed();
      },
      pasted: text => this.#replace(newWork({ ...NO_INPUT, text })),
      opened: (name, file) => this.#open(name, () => this.#copy(name, file), file),
      refused: text => this.#refuse(text),
    });
    $('close-input').addEventListener('click', () => {
      this.#replace(newWork(NO_INPUT));
      $('text').focus();
    });
    $('earlier').addEventListener('click', () => this.#replace(state.earlier));
  }

  get isEmpty() {
    return state.input.text?.trim() === '';
  }

  show() {
    const { input, earlier } = state;
    $('text').hidden = isFile(input);
    $('opened').hidden = !isFile(input);
    $('text').value = input.text ?? '';
    $('input-name').textContent = baseName(input.name);
    $('input-name').title = input.name;
    $('input-size').textContent = isFile(input) ? count(input.size, 'byte') : '';
    $('earlier').hidden = !earlier;
    $('earlier').textContent = `Back to ${earlier && isFile(earlier.input) ? baseName(earlier.input.name) : 'the earlier text'}`;
    if (isFile(input)) fileOf(input.id); // This tab then has a copy of its own.
  }

  // send gives typed text its id.
  async send(signal) {
    if (!state.input.id) await this.#upload(signal);
  }

  async openGiven() {
    this.#isOpeningGiven = true;
    await this.#open(this.#start.inputName, downloadGiven);
    this.#isOpeningGiven = false;
  }

  // follow points out a file that has changed, and a command line that gives another input.
  async follow(start) {
    this.#start = start;
    const { id, name } = state.input;
    const given = start.query.input;
    const isNew = given && given !== state.given && given !== id && !this.#isOpeningGiven;
    notify('given', isNew ? `The server was started with ${start.inputName}, which is not the input on show.` : undefined, { label: 'Open it', run: () => this.openGiven() });
    // The browser refuses to read a file that has changed since it was chosen.
    const changed = id === given && start.inputChanged
      || this.#onDisk && this.#onDisk.id === id && await this.#onDisk.file.slice(0, 1).arrayBuffer().then(() => false, () => true);
    const stillOpen = state.input.id === id;
    notify('changed', changed && stillOpen ? `${name} has changed on disk. The page shows it as it was when it was opened.` : undefined,
      { label: 'Open file', run: () => $('file').click() });
  }

  async #upload(signal) {
    const { input } = state;
    // A line end says that this is text, and not a packet's own bytes.
    const content = isFile(input) ? await fileOf(input.id) : `${input.text}\n`;
    if (!content) throw new Error(`The browser no longer has its copy of ${input.name}. Open it again.`);
    input.id = await upload(input.name, content, signal);
  }

  // copy reads a file into memory, so that what happens to it on disk does not matter.
  async #copy(name, file) {
    const { maxInput } = this.#start;
    if (file.size > maxInput) throw new Error(`${name} is too large. The page takes at most ${maxInput >> 20} MiB; the command has no such limit.`);
    const content = await file.arrayBuffer().catch(() => {
      throw new Error(`${name} cannot be read. It may have changed on disk just now, so open it again.`);
    });
    if (!content.byteLength) throw new Error(`${name} is empty.`);
    return new Blob([content]);
  }

  // open leaves the present input as it is, until the server has taken the new one.
  async #open(name, read, file) {
    const signal = this.#turn();
    try {
      await working(`Opening ${name}`, ['list', 'packet'], async () => {
        const blob = await read(signal);
        const id = await upload(name, blob, signal);
        const isKept = await keepFile(id, blob);
        signal.throwIfAborted();
        this.#onDisk = file && { id, file };
        if (id === this.#start.query.input) state.given = id;
        if (id !== state.input.id) this.#replace(newWork({ name, id, size: blob.size }));
        notify('refused', isKept ? undefined : `The browser has no room for a copy of ${name}, so a reload may lose it.`);
      });
    } catch (error) {
      if (!signal.aborted) this.#refuse(error.message);
    }
  }

  #refuse(text) {
    notify('refused'); // It shows again, even if it has been dismissed.
    notify('refused', text);
  }

  // replace keeps the work on a file, or on text with edits, so that one slip does not lose it.
  #replace(work) {
    this.#turn();
    const present = Object.fromEntries(Object.keys(work).map(key => [key, state[key]]));
    if (isFile(present.input) || Object.values(present.changes).some(change => change.edits.length)) state.earlier = present;
    else if (work === state.earlier) state.earlier = null;
    Object.assign(state, work);
    notify('refused');
    notify('changed');
    this.show();
    this.#actions.replaced();
  }
}
