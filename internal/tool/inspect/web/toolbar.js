import { $ } from './dom.js';
import { notify } from './notices.js';
import { ofSet, state } from './state.js';

const CHOICES = ['set', 'struct', 'client', 'direction', 'state', 'flags', 'floatColors'];

const holderOf = id => (['struct', 'client', 'state'].includes(id) ? ofSet() : state);
const propertyOf = id => ($(id).type === 'checkbox' ? 'checked' : 'value');

// Toolbar holds the choices. It calls changed(isTyped) as soon as one is made.
export class Toolbar {
  #structs = [];
  #states = [];

  constructor(changed) {
    const take = ({ target: { id, type } }) => {
      const value = $(id)[propertyOf(id)];
      if (holderOf(id)[id] === value) return;
      holderOf(id)[id] = value;
      this.#overrule(id);
      if (id === 'set') this.showStates();
      changed(type === 'text');
    };
    $('toolbar').addEventListener('input', take);
    $('toolbar').addEventListener('change', take);
  }

  // choose chooses a set of definitions, as the user would.
  choose(set) {
    $('set').value = set;
    $('set').dispatchEvent(new Event('change', { bubbles: true }));
  }

  // showSets lists the sets that the server has now. The choices of the command line are for the first.
  showSets({ sets, query: { struct, client, state: first = '' } }) {
    state.bySet[sets[0]] ??= { struct, client, state: first };
    const isGone = !sets.includes(state.set);
    notify('set', isGone ? `The server no longer has the definitions ${state.set}, so the page now uses ${sets[0]}.` : undefined);
    if (isGone) state.set = sets[0];
    $('set').replaceChildren(...sets.map(name => new Option(name, name)));
    this.#show();
  }

  showStructs(structs = []) {
    this.#structs = structs;
    $('structs').replaceChildren(...structs.map(entry => new Option(entry.opcodes.join(' '), entry.struct)));
  }

  showStates(states = []) {
    this.#states = states;
    this.#show();
  }

  // showClients offers the versions of the struct on show.
  showClients({ struct, learnt }) {
    const versions = this.#structs.find(entry => entry.struct === struct)?.versions ?? [];
    $('clients').replaceChildren(...versions.map(version => new Option(version)));
    $('client').placeholder = learnt ?? 'newest';
  }

  #show() {
    // A state that the XML no longer has stays in the list, so that the user can leave it.
    const states = [...new Set([...this.#states, ofSet().state ??= ''])].filter(Boolean);
    $('state').replaceChildren(new Option('first', ''), ...states.map(name => new Option(name, name)));
    $('state-label').hidden = !states.length;
    for (const id of CHOICES) {
      if ($(id)[propertyOf(id)] !== holderOf(id)[id]) $(id)[propertyOf(id)] = holderOf(id)[id];
    }
  }

  // overrule lets a new struct or client win over those that were picked from the Guess list.
  #overrule(id) {
    for (const change of Object.values(state.changes)) {
      if (change.as?.set !== state.set) continue;
      if (id === 'struct') change.as = null;
      if (id === 'client') change.as.choice.client = null;
    }
  }
}
