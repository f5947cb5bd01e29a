import { $, count, el, span } from './dom.js';
import { List } from './list.js';

// xmlLine draws a line of XML with its values coloured.
function xmlLine({ number, text }) {
  const parts = text.split(/(<!--.*?-->|"[^"]*"|<\/?\w+|\/?>)/).map((part, i) =>
    i % 2 ? span(part.startsWith('"') ? 'xml-value' : 'xml-tag', part) : part);
  return Object.assign(el('div', 'row', span('number', number), span('text', ...parts)), { title: text.trim() });
}

function messageLine(severity, text) {
  const line = el('div', `row message ${severity}`, span('text', `${severity}: ${text}`));
  line.title = text;
  return line;
}

const where = d => (d.line ? `${d.file}:${d.line}` : d.file);

// linesOf lists the lines of a definition, each with its warnings after it.
const linesOf = ({ file, source }) => source.flatMap(line => [{ ...line, file }, ...(line.messages ?? []).map(text => ({ text }))]);

// Source shows the XML of the struct and of its substructs, and the diagnostics under their lines.
export class Source {
  #view = { source: [] };
  #warnings = [];
  #lines = [];
  #marked = -1;
  #list = new List($('source'),
    i => (this.#lines[i].number ? xmlLine(this.#lines[i]) : messageLine('warning', this.#lines[i].text)),
    (line, i) => line.classList.toggle('marked', i === this.#marked));

  constructor() {
    $('warnings').addEventListener('click', () => {
      $('warnings').ariaPressed = $('warnings').ariaPressed !== 'true';
      this.show(this.#view);
    });
  }

  show(view) {
    const all = $('warnings').ariaPressed === 'true' && this.#warnings.length > 0;
    this.#view = view;
    this.#lines = all
      ? this.#warnings.map(d => ({ text: `${where(d)}: ${d.message} [${d.kind}]` }))
      : [view, ...view.substructs ?? []].flatMap(linesOf);
    this.#marked = -1;
    $('source-file').textContent = all ? 'all warnings' : view.file ?? '';
    this.#list.show(this.#lines.length);
  }

  // mark marks the line that defines a row of the tree, if it is among those shown.
  mark(row) {
    const file = row?.file ?? this.#view.file;
    const i = row?.line ? this.#lines.findIndex(line => line.number === row.line && line.file === file) : -1;
    this.#marked = i;
    if (i >= 0) $('source-file').textContent = file;
    if (i >= 0) [i + 1, i - 1, i].forEach(line => this.#list.reveal(line)); // with its neighbours
    this.#list.mark();
  }

  // showDefinitions shows what the last load found.
  showDefinitions({ watching = [], structs = [], faults = [], warnings = [] }) {
    this.#warnings = warnings;
    $('watching').textContent = watching.length ? 'updates when you save' : 'built in';
    $('warnings').hidden = !warnings.length;
    $('warnings').textContent = count(warnings.length, 'warning');
    $('faults').hidden = !faults.length;
    $('faults').replaceChildren(
      el('strong', '', 'The XML does not load. '),
      structs.length ? 'The last definitions that did are still in use.' : 'Mend it and save, and the page goes on.',
      ...faults.flatMap(d => [
        el('div', 'where', where(d)),
        ...d.excerpt.filter(line => line.number <= d.line).map(xmlLine),
        messageLine('error', `${d.message} [${d.kind}]`),
        ...d.excerpt.filter(line => d.line && line.number > d.line).map(xmlLine),
      ]));
    this.show(this.#view);
  }
}
