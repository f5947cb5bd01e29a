import { Bytes } from './bytes.js';
import { $, OUTCOMES, count } from './dom.js';
import { Fields } from './fields.js';
import { Source } from './source.js';

const HUES = 6; // as in rows.css
const EMPTY = { hex: '', rows: [], source: [], notes: [] };

// Packet shows one packet in all its panes, and keeps them pointing at the same field.
export class Packet {
  view = EMPTY;
  source = new Source();

  #selected = -1;
  #bytes = new Bytes(this.#actions('bytes'));
  #fields = new Fields(this.#actions('fields'));

  // row is the selected row of the tree, if there is one.
  get row() {
    return this.view.rows[this.#selected];
  }

  // say shows a message in place of a packet.
  say(summary, outcome = '') {
    this.show({ ...EMPTY, summary });
    $('verdict').className = `pane ${outcome}`;
  }

  // show keeps the selected field if the packet is the same. Otherwise it selects any trouble.
  show(view, samePacket) {
    const path = samePacket ? this.row?.path : undefined;
    let fields = 0;
    for (const row of view.rows) if (!row.kind) row.hue = fields++ % HUES;
    this.view = view;
    this.#showVerdict();
    if (!samePacket) $('bytes').scrollTop = $('fields').scrollTop = $('source').scrollTop = 0;
    for (const pane of [this.#bytes, this.#fields, this.source]) pane.show(view);
    const kept = view.rows.findIndex(row => row.path === path);
    this.#select(kept >= 0 ? kept : view.rows.findIndex(row => row.kind === 'left' || row.kind === 'failed'));
  }

  // showDetail fills the editor from the selected row, but leaves what is being typed.
  showDetail(error) {
    const { row, view } = this;
    $('editor').hidden = !row;
    if (!row) return;
    $('path').textContent = row.path;
    $('value').disabled = !row.edit;
    $('value').ariaInvalid = Boolean(error);
    if (document.activeElement !== $('value')) $('value').value = row.edit ?? row.value ?? '';
    const bytes = row.inflated ? 'inside a zlib block' : `${count(row.end - row.start, 'byte')} at ${row.start}`;
    const facts = [row.type, bytes, row.line && `${row.file ?? view.file}:${row.line}`, ...row.warnings ?? []];
    $('detail').textContent = error ?? facts.filter(Boolean).join(' · ');
    $('detail').className = error ? 'error' : '';
  }

  #showVerdict() {
    const { view } = this;
    const outcome = OUTCOMES[view.outcome];
    $('verdict').className = `pane ${view.outcome ?? ''}`;
    $('name').textContent = view.struct ? `${view.struct}${view.version === '0' ? '' : ` v${view.version}`}` : '';
    $('outcome').textContent = outcome ? `${outcome.sign} ${outcome.word}` : '';
    $('summary').textContent = [view.summary, view.guessed && 'best guess', view.place, ...view.notes].filter(Boolean).join(' · ');
    $('size').textContent = view.outcome ? count(view.hex.length / 2, 'byte') : '';
    $('guess').disabled = $('copy').disabled = !view.hex;
  }

  #actions(from) {
    return {
      point: i => this.#mark(i < 0 ? this.#selected : i, i < 0 ? 'nowhere' : from),
      select: i => this.#select(i, from),
      edit: () => {
        $('value').focus();
        $('value').select();
      },
    };
  }

  #select(i, from) {
    this.#selected = i;
    this.showDetail();
    this.#mark(i, from);
  }

  // mark scrolls the panes other than the one that the user is in.
  #mark(i, from) {
    const row = this.view.rows[i];
    this.#bytes.mark(row, !from || from === 'fields');
    this.#fields.mark(i, this.#selected, !from || from === 'bytes');
    this.source.mark(row);
  }
}
