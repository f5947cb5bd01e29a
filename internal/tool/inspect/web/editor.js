import { call, turns } from './api.js';
import { $, baseName, count } from './dom.js';

// Editor is the box under Fields. What is typed is only a draft, which the panes show as a
// preview. Enter confirms it; Escape, or leaving the box, takes it back.
export class Editor {
  #row = null;
  #file = '';
  #hasDraft = false;
  #confirming = false;
  #pointerIsDown = false;
  #turn = turns();
  #actions;

  // actions.target() returns the request for the packet, and keep(view) for a confirmed edit.
  constructor(actions) {
    this.#actions = actions;
    $('editor').addEventListener('input', () => this.#preview());
    $('editor').addEventListener('keydown', event => {
      if (event.isComposing || this.#confirming) return;
      if (event.key === 'Enter') this.#confirm();
      if (event.key === 'Escape') $('fields').focus();
    });
    $('editor').addEventListener('mousedown', event => {
      if (event.target !== $('value') && this.#hasDraft) event.preventDefault(); // The box keeps the focus.
    });
    // The box still has the focus while the user is in another window, such as to save the XML.
    $('editor').addEventListener('focusout', event => {
      if (!$('editor').contains(event.relatedTarget ?? document.activeElement)) this.#discard();
    });
    addEventListener('pointerdown', () => { this.#pointerIsDown = true; }, true);
    for (const type of ['pointerup', 'pointercancel']) addEventListener(type, () => { this.#pointerIsDown = false; }, true);
  }

  start() {
    $('value').focus();
    $('value').select();
  }

  // show is given the selected row of the confirmed packet. A draft stays with its field.
  show(row, file) {
    const keepsField = Boolean(row?.box) && row.path === this.#row?.path;
    const keepsText = keepsField && (this.#hasDraft || row.box.text === $('value').value);
    const hadFocus = $('editor').contains(document.activeElement);
    this.#row = row;
    this.#file = file;
    if (!keepsField) this.#end();
    if (!keepsField && hadFocus) $('fields').focus(); // or the next key would go to another field
    if (this.#hasDraft) this.#preview();
    else this.#fill(keepsText);
  }

  #fill(keepsText) {
    // The box stays without a row, or the first click of a double-click would move the rows.
    const row = this.#row ?? { path: '' };
    $('path').textContent = row.path;
    $('value').disabled = !row.box;
    if (!keepsText) $('value').value = row.box?.text ?? row.value ?? '';
    $('escapes').checked = Boolean(row.box?.escapes);
    $('escapes-label').hidden = row.box?.escapes === undefined;
    const bytes = row.inflated ? `in the ${row.block} block` : `${count(row.end - row.start, 'byte')} at ${row.start}`;
    const line = row.line && `${baseName(row.file ?? this.#file)}:${row.line}`;
    this.#say(row.path ? [row.type, bytes, line, ...row.warnings ?? []].filter(Boolean).join(' · ') : 'No field is selected.');
  }

  #say(text, tone = '') {
    $('detail').textContent = text;
    $('detail').className = tone;
    $('value').ariaInvalid = tone === 'error';
  }

  // attempt returns the packet with the draft in it, or null if the value is refused.
  async #attempt(request, signal) {
    const { path, span } = this.#row;
    try {
      return await call('edit', { ...request, path, span, box: { text: $('value').value, escapes: $('escapes').checked } }, signal);
    } catch (error) {
      if (signal?.aborted || path !== this.#row?.path) return null;
      this.#actions.preview(null);
      this.#say(`${error.message}. Nothing has changed.`, 'error');
      return null;
    }
  }

  async #preview() {
    if (this.#confirming) return;
    this.#hasDraft = true;
    const view = await this.#attempt(this.#actions.target().request, this.#turn());
    if (!view) return;
    this.#actions.preview(view.dropped ? null : view);
    this.#say(`Enter ${view.dropped ? `drops ${count(view.dropped, 'row')}` : 'keeps this value'}, and Escape takes it back.`, view.dropped ? 'warning' : 'draft');
  }

  async #confirm() {
    if (this.#hasDraft) {
      const { request, keep } = this.#actions.target();
      this.#turn();
      this.#confirming = $('value').readOnly = true;
      const view = await this.#attempt(request);
      this.#confirming = $('value').readOnly = false;
      if (!view) return;
      this.#end();
      keep(view);
    }
    if ($('editor').contains(document.activeElement)) $('fields').focus();
  }

  #end() {
    this.#turn();
    this.#hasDraft = false;
  }

  #discard() {
    if (!this.#hasDraft || this.#confirming) return;
    this.#end();
    this.#fill();
    // A row that is redrawn while the button is down would lose its click.
    if (this.#pointerIsDown) addEventListener('pointerup', () => setTimeout(() => this.#actions.preview(null)), { once: true });
    else this.#actions.preview(null);
  }
}
