// Flow keeps the panes in step with the state. A change names the parts that it has made
// stale, and the server is asked for those in turn.
import { call, turns } from './api.js';
import { $, sleep } from './dom.js';
import { notify } from './notices.js';
import { working } from './progress.js';
import { changeOf, ofSet, packetRequest, save, state } from './state.js';
import { showEdits, titleOf } from './verdict.js';

const WELCOME = 'Paste hex, a dump or a log, or drop a file.';

export const ALL = ['list', 'packet', 'guesses'];

export class Flow {
  // key names the packet on show, which lags behind the list's selection until its view has come.
  key = null;

  #panes;
  #stale = new Set();
  #turn = turns();
  #definitions = {}; // the name and revision of the set that the page has
  #onShow = ''; // the input and key of the packet on show
  #beforeSave = ''; // the struct that was on show when the XML was saved

  constructor(panes) {
    this.#panes = panes;
  }

  // update reports whether it has done its work, and was not overtaken by the next update.
  async update(parts, delay = 0) {
    const signal = this.#turn();
    for (const part of parts) this.#stale.add(part);
    save();
    $('panes').ariaBusy = true;
    if (delay) await sleep(delay);
    if (signal.aborted) return false;
    const title = this.#stale.has('packet') ? `Reading ${state.input.name}` : this.#stale.has('list') ? 'Searching' : 'Guessing';
    await working(title, [...this.#stale], () => this.#run(signal).catch(error => {
      if (!signal.aborted) this.clear(error.message, 'failed');
    }));
    if (signal.aborted) return false;
    $('panes').ariaBusy = false;
    save();
    return true;
  }

  // clear takes every result off the page.
  clear(message, tone) {
    const { log, packet, guesses } = this.#panes;
    for (const part of ALL) this.#stale.add(part);
    $('log-pane').hidden = true;
    log.clear();
    guesses.close();
    packet.say(message, tone);
    showEdits(0);
    notify('protocol');
  }

  // followXML updates the page if the XML has been saved.
  async followXML() {
    const title = titleOf(this.#panes.packet.view);
    const hadSet = this.#definitions.set === state.set;
    if (!await this.#loadDefinitions()) return;
    this.#beforeSave = hadSet ? title : '';
    this.update(ALL);
  }

  async #loadDefinitions(signal) {
    const { set } = state;
    const reply = await call('definitions', { set, known: this.#definitions.revision }, signal);
    if (set !== state.set || reply.revision === this.#definitions.revision) return false;
    this.#definitions = { set, revision: reply.revision };
    this.#panes.toolbar.showStructs(reply.structs);
    this.#panes.toolbar.showStates(reply.states);
    this.#panes.packet.source.showDefinitions(reply);
    return true;
  }

  async #run(signal) {
    const { input, log, guesses } = this.#panes;
    const step = async (part, work) => {
      if (this.#stale.has(part)) await work();
      signal.throwIfAborted();
      this.#stale.delete(part);
    };
    if (this.#definitions.set !== state.set) await this.#loadDefinitions(signal);
    if (input.isEmpty) return this.clear(WELCOME);
    await input.send(signal);
    await step('list', () => this.#showList(signal));
    if (!log.key) return this.clear(ofSet().struct.trim() ? `No packet has the opcode of ${ofSet().struct}.` : 'The input holds no packet.');
    await step('packet', () => this.#showPacket(signal));
    await step('guesses', () => guesses.load(packetRequest(log.key), signal));
  }

  async #showList(signal) {
    const { log, toolbar } = this.#panes;
    const { protocol } = await log.load(signal);
    notify('protocol', protocol && `This log looks like one of the built-in protocol ${protocol}. On the command line, give --protocol ${protocol}.`,
      { label: `Use ${protocol}`, run: () => toolbar.choose(protocol) });
  }

  async #showPacket(signal) {
    const view = await call('packet', packetRequest(this.#panes.log.key), signal);
    if (this.#beforeSave && this.#beforeSave !== titleOf(view)) {
      view.alerts = [`Before the XML was saved, this packet was read as ${this.#beforeSave}.`, ...view.alerts ?? []];
    }
    this.#beforeSave = '';
    this.show(view);
  }

  // show shows the view of the selected packet.
  show(view) {
    const { log, packet, toolbar } = this.#panes;
    const onShow = `${state.input.id} ${log.key}`;
    state.shown = view.guessed ? { struct: view.struct, version: view.version } : null;
    packet.show(view, onShow !== this.#onShow);
    this.#onShow = onShow;
    this.key = log.key;
    toolbar.showClients(view);
    showEdits(changeOf(log.key).edits.length);
    log.mark();
  }
}
