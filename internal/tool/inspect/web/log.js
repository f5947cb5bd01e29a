import { call } from './api.js';
import { $, OUTCOMES, count, el, span } from './dom.js';
import { List } from './list.js';
import { changeOf, query, state } from './state.js';

const ARROWS = { to_server: '→', to_client: '←', both: ' ' };

// Log lists the packets of an input. It fetches them a page at a time, as they come in sight.
export class Log {
  // key names the packet on show: the selected one, or the nearest that the choices leave.
  key = null;

  #request = {};
  #pageSize = 1;
  #pages = new Map(); // promises of rows
  #rows = [];
  #line = -1; // where the keys move from
  #actions;
  #list = new List($('log'), i => this.#draw(i), (line, i) => {
    const key = this.#rows[i]?.key;
    line.ariaSelected = key === this.key;
    line.classList.toggle('edited', changeOf(key).edits.length > 0);
  });

  constructor(actions) {
    this.#actions = actions;
    this.#list.box.addEventListener('click', event => this.#choose(this.#list.indexOf(event)));
    this.#list.box.addEventListener('keydown', event => this.#choose(this.#list.step(event, this.#line)));
  }

  clear() {
    this.key = null;
    this.#pages = new Map();
    this.#line = -1;
    this.#list.show(0);
  }

  // load lists the packets under the present choices, and returns the server's reply.
  async load(signal) {
    const request = { ...query(), filter: state.filter, only: state.only };
    const reply = await call('packets', { ...request, selected: state.selected }, signal);
    const hasMoved = reply.position !== this.#line || reply.matching !== this.#list.length;
    this.key = reply.total ? reply.selected : null;
    this.#request = request;
    this.#pageSize = reply.pageSize;
    this.#rows = reply.rows;
    this.#pages = new Map([[0, Promise.resolve()]]);
    this.#line = reply.position;
    this.#actions.loaded(reply); // It gives the list its room.
    this.#list.show(reply.matching);
    if (hasMoved) this.#list.reveal(Math.max(this.#line, 0));
    this.#list.select(this.#line);
    return reply;
  }

  mark() {
    this.#list.mark();
  }

  // selectListed selects the first packet of the list, unless the selected one is in it.
  selectListed() {
    if (this.#line < 0) this.step(1);
  }

  // step selects the next packet of the list, or with -1 the one before. It wraps around.
  step(by) {
    const { length } = this.#list;
    if (length) this.#choose(this.#line < 0 ? 0 : (this.#line + by + length) % length);
  }

  // fetch makes sure that the page with a line is there.
  #fetch(line) {
    const page = Math.floor(line / this.#pageSize);
    const pages = this.#pages;
    if (!pages.has(page)) {
      pages.set(page, call('packets', { ...this.#request, page }).then(reply => {
        if (pages !== this.#pages) return;
        reply.rows.forEach((row, i) => { this.#rows[page * this.#pageSize + i] = row; });
        this.#list.show(this.#list.length);
      }, () => pages.delete(page))); // The page says elsewhere that the server has gone.
    }
    return pages.get(page);
  }

  async #choose(line) {
    if (line < 0) return;
    const pages = this.#pages;
    this.#line = line;
    this.#list.reveal(line);
    await this.#fetch(line);
    if (pages !== this.#pages || line !== this.#line || !this.#rows[line]) return;
    const { key } = this.#rows[line];
    const isOther = key !== this.key;
    state.selected = this.key = key;
    this.#list.select(line);
    if (isOther) this.#actions.select();
  }

  #draw(i) {
    const row = this.#rows[i];
    if (!row) {
      this.#fetch(i);
      return el('div', '', span('place', '…'));
    }
    const line = el('div', row.outcome,
      span('sign', OUTCOMES[row.outcome].sign), span('place', row.place.replace(/\D+/, '') || row.index + 1),
      span('way', ARROWS[row.direction]), span('label', row.name), span('size', row.size));
    line.role = 'option';
    line.title = [row.name, row.place, row.direction.replace('_', ' '), count(row.size, 'byte'), OUTCOMES[row.outcome].word].filter(Boolean).join(', ');
    return line;
  }
}
