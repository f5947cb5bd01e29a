import { $, classOf, el, offsetText, span } from './dom.js';
import { List } from './list.js';

// A narrow window has half as many bytes in a line, which leaves the room to the values.
const NARROW = matchMedia('(width < 1400px)'); // as in rows.css
const width = () => (NARROW.matches ? 8 : 16);

// Bytes is the hex pane. It reports the row of the tree that a byte belongs to.
export class Bytes {
  #hex = '';
  #rows = [];
  #owners = new Int32Array(); // the row of each byte, or -1
  #marked = null;
  #cursor = 0;
  #list = new List($('bytes'), i => this.#draw(i), line => this.#markLine(line));

  constructor({ point, select }) {
    const { box } = this.#list;
    const byteOf = event => Number(event.target.dataset.at ?? -1);
    const choose = at => {
      this.#cursor = at;
      select(this.#owners[at] ?? -1);
    };
    NARROW.addEventListener('change', () => this.#list.show(Math.ceil(this.#owners.length / width())));
    box.addEventListener('mousemove', event => point(this.#owners[byteOf(event)] ?? -1));
    box.addEventListener('mouseleave', () => point(-1));
    box.addEventListener('click', event => byteOf(event) >= 0 && choose(byteOf(event)));
    box.addEventListener('keydown', event => {
      const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width(), ArrowDown: width(), Home: -Infinity, End: Infinity }[event.key];
      if (!by || !this.#owners.length) return;
      event.preventDefault();
      choose(Math.max(0, Math.min(this.#owners.length - 1, this.#cursor + by)));
      this.#list.reveal(Math.floor(this.#cursor / width()));
    });
  }

  show({ hex, rows }) {
    this.#hex = hex;
    this.#rows = rows;
    this.#owners = new Int32Array(hex.length / 2).fill(-1);
    rows.forEach((row, i) => {
      if (row.kind !== 'group' && !row.inflated) this.#owners.fill(i, row.start, row.end);
    });
    this.#list.show(Math.ceil(this.#owners.length / width()));
  }

  // mark marks the bytes of a row, or none.
  mark(row, reveal) {
    this.#marked = row;
    if (row && reveal) {
      this.#cursor = row.start;
      this.#list.reveal(Math.floor(Math.max(row.end - 1, 0) / width()));
      this.#list.reveal(Math.floor(row.start / width()));
    }
    this.#list.mark();
  }

  #draw(line) {
    const hex = span('hex');
    const chars = span('chars');
    for (let at = line * width(); at < Math.min((line + 1) * width(), this.#owners.length); at++) {
      const digits = this.#hex.slice(2 * at, 2 * at + 2);
      const code = parseInt(digits, 16);
      const row = this.#rows[this.#owners[at]];
      const look = row ? `${classOf(row)}${at === row.start ? ' first' : ''}${at === row.end - 1 ? ' last' : ''}` : '';
      const cells = [span(look, digits), span(look, code >= 0x20 && code < 0x7f ? String.fromCharCode(code) : '·')];
      for (const cell of cells) cell.dataset.at = at;
      hex.append(cells[0]);
      chars.append(cells[1]);
    }
    return el('div', '', span('offset', offsetText(line * width())), hex, chars);
  }

  #markLine(line) {
    const { start, end } = this.#marked ?? { start: 0, end: 0 };
    for (const cell of line.querySelectorAll('[data-at]')) {
      const at = Number(cell.dataset.at);
      cell.classList.toggle('marked', at >= start && at < end);
      cell.classList.toggle('cursor', at === this.#cursor);
    }
  }
}
