// All that the user has given, chosen and edited. It is kept in the browser, for this tab
// and for the next new one, so neither a reload nor a restart of the server loses it.
import { notify } from './notices.js';

const KEY = 'packetstruct 1'; // The number changes with the form of the state.

export const NO_INPUT = { name: 'input', text: '' };

// newWork returns the part of the state that belongs to one input.
export const newWork = input => ({
  input, // its name and id, with the text that was typed or the size of a file
  only: '', // the outcome that the list is limited to
  selected: '0.0', // the key of a packet
  field: null, // the path of the selected field
  shown: null, // the definition that was guessed for the selected packet
  changes: {}, // by input and packet: the struct that was chosen, and the hex after each edit
});

export const state = {};

// restore fills the state, and reports whether it came from the command line. A new tab
// takes over the last tab's state, unless that began with another command line.
export function restore({ sets, query }) {
  const { direction, flags, floatColors } = query;
  const origin = JSON.stringify([sets[0], query]);
  const last = read('localStorage');
  const saved = read('sessionStorage') ?? (last?.origin === origin ? last : null);
  Object.assign(state, saved ?? {
    origin, set: sets[0], direction, flags, floatColors, filter: '', ...newWork(NO_INPUT),
    bySet: {}, // the struct, client and state, which mean nothing to other definitions
    earlier: null, // the work on the file that was open before
    given: '', // the id of the last input of the command line that the user has seen
  });
  return !saved;
}

function read(storage) {
  try {
    return JSON.parse(window[storage].getItem(KEY));
  } catch {
    return null; // save points out a browser that keeps nothing.
  }
}

export function save() {
  try {
    const text = JSON.stringify(state);
    sessionStorage.setItem(KEY, text);
    localStorage.setItem(KEY, text);
    notify('storage');
  } catch {
    notify('storage', 'The browser has no room for your choices and edits, so a reload would lose the newest.');
  }
}

// ofSet returns the choices that are kept for each set of definitions.
export const ofSet = () => state.bySet[state.set] ??= { struct: '', client: '', state: '' };

export function query() {
  const { input, set, direction, flags, floatColors } = state;
  return { input: input.id, set, direction, flags, floatColors, ...ofSet() };
}

// changeOf returns what the user has done to a packet. It is stored only with keep.
export function changeOf(key, keep) {
  const name = `${state.input.id} ${key}`;
  const change = state.changes[name] ?? { as: null, edits: [] };
  if (keep) state.changes[name] = change;
  return change;
}

export function packetRequest(key) {
  const { as, edits } = changeOf(key);
  return { ...query(), key, shown: state.shown, as: as?.set === state.set ? as.choice : null, edited: edits.at(-1) };
}
