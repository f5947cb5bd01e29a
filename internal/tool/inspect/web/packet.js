import { Bytes } from './bytes.js';
import { $ } from './dom.js';
import { Editor } from './editor.js';
import { Fields } from './fields.js';
import { Source } from './source.js';
import { save, state } from './state.js';
import { showVerdict } from './verdict.js';

const HUES = 6; // as in rows.css
const EMPTY = { hex: '', rows: [], source: [], notes: [] };

// Packet shows one packet in all its panes, and keeps them pointing at the same field.
export class Packet {
  // view is the packet with the edits that have been confirmed.
  view = EMPTY;
  source = new Source();

  #drawn = EMPTY; // view, or the preview of an edit
  #selected = -1; // among the rows that are drawn
  #bytes = new Bytes(this.#actions('bytes'));
  #fields = new Fields(this.#actions('fields'));
  #editor;

  constructor(target) {
    this.#editor = new Editor({ target, preview: view => this.#draw(view ?? this.view) });
  }

  // say shows a message in place of a packet.
  say(summary, tone) {
    this.show({ ...EMPTY, summary, tone });
  }

  show(view, isOtherPacket) {
    this.view = view;
    if (isOtherPacket) {
      this.#editor.show(null);
      $('bytes').scrollTop = $('fields').scrollTop = $('source').scrollTop = 0;
    }
    this.#draw(view);
    this.#showEditor();
  }

  // draw keeps the selected field, if there still is one of its path. Otherwise it selects any trouble.
  #draw(view) {
    if (view === this.#drawn) return;
    let fields = 0;
    for (const row of view.rows) if (!row.kind) row.hue = fields++ % HUES;
    this.#drawn = view;
    showVerdict(view);
    for (const pane of [this.#bytes, this.#fields, this.source]) pane.show(view);
    this.#selected = this.#find(view, state.field);
    if (this.#selected < 0) this.#selected = view.rows.findIndex(row => row.kind === 'left' || row.kind === 'failed');
    this.#mark(this.#selected, ['bytes', 'fields']);
  }

  // find returns the row of a path. Padding and framing can share one, so the selected row comes first.
  #find({ rows }, path) {
    return rows[this.#selected]?.path === path ? this.#selected : rows.findIndex(row => row.path === path);
  }

  #showEditor() {
    const path = this.#drawn.rows[this.#selected]?.path;
    this.#editor.show(this.view.rows[this.#find(this.view, path)], this.view.file);
  }

  #actions(from) {
    return {
      // The pointer never scrolls Fields, and the other panes come back to the selection after it.
      point: i => this.#mark(i < 0 ? this.#selected : i, from === 'fields' ? ['bytes'] : []),
      select: i => {
        this.#selected = i;
        state.field = this.#drawn.rows[i]?.path ?? null;
        save();
        this.#showEditor();
        this.#mark(i, [from === 'fields' ? 'bytes' : 'fields']);
      },
      edit: () => this.#editor.start(),
    };
  }

  // mark marks a row in every pane, and scrolls Definition and the named panes to it.
  #mark(i, scrolled) {
    const row = this.#drawn.rows[i];
    this.#bytes.mark(row, scrolled.includes('bytes'));
    this.#fields.mark(i, this.#selected, scrolled.includes('fields'));
    this.source.mark(row);
  }
}
