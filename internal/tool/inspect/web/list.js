import { el } from './dom.js';

const ROW = 22; // pixels, as in rows.css
const SPARE = 6; // rows beyond each edge

// List draws only the rows in sight, so its length costs nothing.
export class List {
  #draw;
  #mark;
  #content = el('div', '');
  #shown = new Map();

  // draw(i) makes a row. mark(element, i) sets what changes without redrawing it.
  constructor(box, draw, mark = () => {}) {
    this.box = box;
    this.length = 0;
    this.#draw = draw;
    this.#mark = mark;
    box.append(this.#content);
    box.addEventListener('scroll', () => this.#fill());
    new ResizeObserver(() => this.#fill()).observe(box);
  }

  // show draws the list afresh.
  show(length) {
    this.length = length;
    this.#shown.clear();
    this.#content.replaceChildren();
    this.#content.style.height = `${length * ROW}px`;
    this.#fill();
  }

  mark() {
    this.#shown.forEach(this.#mark);
  }

  // reveal scrolls as little as it takes to bring a row in sight.
  reveal(i) {
    const { box } = this;
    box.scrollTop = Math.min(i * ROW, Math.max(box.scrollTop, (i + 1) * ROW - box.clientHeight));
    this.#fill();
  }

  // indexOf returns the row that an event happened in, or -1.
  indexOf(event) {
    return Number(event.target.closest('.row')?.dataset.index ?? -1);
  }

  // step returns the row that a key leads to, or -1 if the key is not for moving.
  step(event, from) {
    const page = Math.max(1, Math.floor(this.box.clientHeight / ROW) - 1);
    const by = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity }[event.key];
    if (!by || !this.length) return -1;
    event.preventDefault();
    return Math.max(0, Math.min(this.length - 1, from + by));
  }

  // select tells assistive technology which row the keys act on.
  select(i) {
    this.box.setAttribute('aria-activedescendant', `${this.box.id}-${i}`);
    this.mark();
  }

  #fill() {
    const first = Math.max(0, Math.floor(this.box.scrollTop / ROW) - SPARE);
    const end = Math.min(this.length, Math.ceil((this.box.scrollTop + this.box.clientHeight) / ROW) + SPARE);
    for (const [i, row] of this.#shown) {
      if (i < first || i >= end) {
        row.remove();
        this.#shown.delete(i);
      }
    }
    for (let i = end - 1; i >= first; i--) {
      if (this.#shown.has(i)) continue;
      const row = this.#draw(i);
      row.classList.add('row');
      row.id = `${this.box.id}-${i}`;
      row.dataset.index = i;
      row.style.top = `${i * ROW}px`;
      this.#mark(row, i);
      this.#content.insertBefore(row, this.#shown.get(i + 1) ?? null);
      this.#shown.set(i, row);
    }
  }
}
