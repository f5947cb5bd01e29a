import { $, classOf, el, offsetText, span } from './dom.js';
import { List } from './list.js';

// Fields is the tree pane. Its callers speak of rows by their index in the view.
export class Fields {
  #rows = [];
  #visible = []; // the rows that no closed group hides
  #closed = new Set(); // paths
  #marked = -1;
  #selected = -1;
  #list = new List($('fields'), i => this.#draw(this.#rows[this.#visible[i]]), (line, i) => {
    line.classList.toggle('marked', i === this.#marked);
    line.ariaSelected = i === this.#selected;
  });

  constructor({ point, select, edit }) {
    const { box } = this.#list;
    const rowOf = event => this.#visible[this.#list.indexOf(event)] ?? -1;
    box.addEventListener('mousemove', event => point(rowOf(event)));
    box.addEventListener('mouseleave', () => point(-1));
    box.addEventListener('dblclick', edit);
    box.addEventListener('click', event => {
      const i = rowOf(event);
      this.#fold(i, !this.#closed.has(this.#rows[i]?.path));
      select(i);
    });
    box.addEventListener('keydown', event => {
      const here = this.#visible[this.#selected];
      const to = this.#list.step(event, this.#selected);
      if (to >= 0) {
        this.#list.reveal(to);
        select(this.#visible[to]);
      } else if (event.key === 'Enter' || event.key === 'F2') {
        event.preventDefault();
        edit();
      } else if (event.key === 'ArrowRight') {
        this.#fold(here, false);
      } else if (event.key === 'ArrowLeft' && !this.#fold(here, true) && this.#rows[here]?.depth) {
        select(this.#rows.findLastIndex((row, i) => i < here && row.depth < this.#rows[here].depth));
        this.#list.reveal(this.#selected);
      }
    });
  }

  show({ rows }) {
    this.#rows = rows;
    this.#visible = [];
    let hiddenBelow = Infinity;
    rows.forEach((row, i) => {
      if (row.depth > hiddenBelow) return;
      hiddenBelow = row.kind === 'group' && this.#closed.has(row.path) ? row.depth : Infinity;
      this.#visible.push(i);
    });
    // The labels take only the room that the longest needs.
    const longest = rows.reduce((most, row) => Math.max(most, row.label.length + 2 * row.depth), 0);
    this.#list.box.style.setProperty('--label', longest);
    this.#list.show(this.#visible.length);
  }

  // mark marks a row, or the closed group that hides it.
  mark(marked, selected, reveal) {
    const lineOf = row => this.#visible.findLastIndex(i => i <= row);
    this.#marked = lineOf(marked);
    this.#selected = lineOf(selected);
    if (reveal && this.#marked >= 0) this.#list.reveal(this.#marked);
    this.#list.select(this.#selected);
  }

  // fold closes or opens a group, and reports whether that changed anything.
  #fold(i, close) {
    const row = this.#rows[i];
    if (row?.kind !== 'group' || this.#closed.has(row.path) === close) return false;
    this.#closed[close ? 'add' : 'delete'](row.path);
    this.show({ rows: this.#rows });
    return true;
  }

  #draw(row) {
    const label = span('label', span('swatch'), span('', row.label));
    label.style.setProperty('--depth', row.depth);
    const line = el('div', classOf(row),
      span('offset', row.block ?? offsetText(row.start)), label, span('value', row.value ?? ''),
      row.warnings ? span('warning', '⚠') : '', span('type', row.type ?? ''));
    line.role = 'treeitem';
    line.ariaLevel = row.depth + 1;
    line.title = [row.path, row.value, row.type, ...row.warnings ?? []].filter(Boolean).join('\n');
    if (row.kind === 'group') line.ariaExpanded = !this.#closed.has(row.path);
    return line;
  }
}
