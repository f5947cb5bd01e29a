import { call, turns } from './api.js';
import { $, OUTCOMES, count, el, span } from './dom.js';
import { List } from './list.js';

const ARROWS = { to_server: '→', to_client: '←', both: ' ' };

// Log lists the packets of an input. It fetches them a page at a time, as they come in sight.
export class Log {
  selected = 0; // the index of a packet in the input

  #request = {};
  #only = '';
  #pageSize = 1;
  #pages = new Map(); // promises of rows
  #rows = [];
  #line = 0; // where the keys move from
  #turn = turns();
  #actions;
  #list = new List($('log'), i => this.#draw(i), (line, i) => {
    line.ariaSelected = this.#rows[i]?.index === this.selected;
  });

  constructor(actions) {
    this.#actions = actions;
    this.#list.box.addEventListener('click', event => this.#choose(this.#list.indexOf(event)));
    this.#list.box.addEventListener('keydown', event => this.#choose(this.#list.step(event, this.#line)));
  }

  // reset forgets the place in the last input.
  reset() {
    this.#turn();
    this.selected = this.#line = this.#list.box.scrollTop = 0;
    this.#only = '';
    $('log-pane').hidden = true;
  }

  // load lists the packets under a query, and returns how many there are.
  async load(query) {
    const isNewest = this.#turn();
    const request = { ...query, only: this.#only };
    const reply = await call('packets', request);
    if (!isNewest()) return reply.total;
    this.#request = request;
    this.#pageSize = reply.pageSize;
    this.#rows = reply.rows;
    this.#pages = new Map([[0, Promise.resolve()]]);
    this.selected = Math.max(0, Math.min(this.selected, reply.total - 1));
    $('log-pane').hidden = reply.total < 2;
    $('log-title').textContent = `${reply.cut ? 'The first ' : ''}${count(reply.total, 'packet')}`;
    $('outcomes').replaceChildren(...Object.keys(OUTCOMES)
      .filter(outcome => reply.outcomes[outcome] || outcome === this.#only)
      .map(outcome => this.#filter(outcome, reply.outcomes[outcome] ?? 0, query)));
    this.#list.show(reply.matching);
    return reply.total;
  }

  #filter(outcome, n, query) {
    const button = el('button', outcome, `${n.toLocaleString('en')} ${OUTCOMES[outcome].word}`);
    button.ariaPressed = outcome === this.#only;
    button.addEventListener('click', async () => {
      this.#only = outcome === this.#only ? '' : outcome;
      await this.load(query).catch(this.#actions.fail);
      this.#list.box.focus();
      this.#choose(0);
    });
    return button;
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
      }, this.#actions.fail));
    }
    return pages.get(page);
  }

  async #choose(line) {
    if (line < 0) return;
    this.#line = line;
    this.#list.reveal(line);
    await this.#fetch(line);
    if (line !== this.#line || !this.#rows[line]) return;
    this.selected = this.#rows[line].index;
    this.#list.select(line);
    this.#actions.select();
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
    line.title = [row.place, row.direction.replace('_', ' '), count(row.size, 'byte'), OUTCOMES[row.outcome].word].filter(Boolean).join(', ');
    return line;
  }
}
