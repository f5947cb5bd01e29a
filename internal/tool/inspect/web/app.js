// The flow of the page: choices and input go to the server, and what it reads goes to the panes.
import { call, turns, upload } from './api.js';
import { $, el } from './dom.js';
import { showName, watchInput } from './input.js';
import { Log } from './log.js';
import { Packet } from './packet.js';

const POLL = 300; // milliseconds between looks at the XML
const GONE = 410;
const WELCOME = 'Paste hex, a dump or a log, or drop a file.';
const TEXT_CHOICES = ['struct', 'client', 'direction', 'flags'];

const packet = new Packet();
const log = new Log({ select: () => { forgetPacket(); run(showPacket); }, fail });
const inputTurn = turns();
const viewTurn = turns();

let input = { id: '' }; // with its name and content, if it came from this page
let definitions = {};
let as = null; // the struct chosen for this packet alone
let edited = null; // its hex, once a value has been changed
let editing = null; // what the value being typed is applied to

function query() {
  const choices = TEXT_CHOICES.map(id => [id, $(id).value]);
  return { input: input.id, set: Number($('set').value), floatColors: $('floatColors').checked, ...Object.fromEntries(choices) };
}

const packetRequest = () => ({ ...query(), index: log.selected, as, edited });

function fail(error) {
  if (error.status === GONE && input.content) takeInput(input.name, input.content);
  else packet.say(error.message, 'failed');
}

const run = work => work().catch(fail);

function setEdited(hex) {
  edited = hex;
  $('revert').hidden = hex === null;
}

function forgetPacket() {
  as = null;
  setEdited(null);
  $('guess-pane').hidden = true;
}

async function showPacket(samePacket) {
  const isNewest = viewTurn();
  const view = await call('packet', packetRequest());
  if (!isNewest()) return;
  packet.show(view, samePacket);
  const versions = definitions.structs?.find(entry => entry.struct === view.struct)?.versions ?? [];
  $('clients').replaceChildren(...versions.map(version => new Option(version)));
}

async function showInput(samePacket) {
  const isNewest = viewTurn();
  const total = input.id ? await log.load(query()) : 0;
  if (!isNewest()) return;
  if (total) await showPacket(samePacket);
  else packet.say(input.id ? 'The input holds no packet.' : WELCOME);
}

function takeInput(name, content) {
  run(async () => {
    const isNewest = inputTurn();
    const id = content ? await upload(name, content) : '';
    if (!isNewest()) return;
    input = { id, name, content };
    log.reset();
    forgetPacket();
    await showInput();
  });
}

// refresh asks whether the XML has changed, and reports whether it has.
async function refresh() {
  const set = Number($('set').value);
  const reply = await call('definitions', { set, known: definitions.revision });
  if (reply.revision === definitions.revision || set !== Number($('set').value)) return false;
  definitions = reply;
  $('structs').replaceChildren(...(reply.structs ?? []).map(entry => new Option(entry.opcodes.join(' '), entry.struct)));
  packet.source.showDefinitions(reply);
  return true;
}

async function poll() {
  try {
    if (!document.hidden && await refresh()) await run(() => showInput(true));
  } catch (error) {
    definitions = {}; // so that the page comes back with the server
    fail(error);
  }
  setTimeout(poll, POLL);
}

function onChoice(event) {
  if (event.target === $('set')) $('struct').value = $('client').value = '';
  forgetPacket();
  run(async () => {
    await refresh();
    await showInput();
  });
}

async function guess() {
  const request = packetRequest();
  const fits = await call('guess', request);
  if (request.index !== log.selected || request.input !== input.id) return;
  $('guesses').replaceChildren(...fits.map(({ struct, client, outcome, why }) => {
    const button = el('button', outcome, el('strong', '', struct), client ? ` v${client}` : '', el('small', '', why));
    button.addEventListener('click', () => {
      as = { struct, client };
      run(showPacket);
    });
    return button;
  }));
  $('guess-pane').hidden = false;
  $('guesses').firstChild?.focus();
}

// Each keystroke is applied to the bytes from before the first, so that a count which
// passes through 1 on its way to 12 loses no rows.
async function applyValue() {
  const isNewest = viewTurn();
  try {
    const view = await call('edit', { ...editing, value: $('value').value });
    if (!isNewest()) return;
    setEdited(view.hex);
    packet.show(view, true);
  } catch (error) {
    if (isNewest()) packet.showDetail(error.message);
  }
}

function restore(hex) {
  setEdited(hex);
  run(() => showPacket(true));
}

$('value').addEventListener('focus', () => { editing = { ...packetRequest(), span: packet.row.span ?? 0 }; });
$('value').addEventListener('input', applyValue);
$('value').addEventListener('keydown', event => {
  if (event.key === 'Escape') restore(editing.edited);
  if (event.key === 'Escape' || event.key === 'Enter') $('fields').focus();
});
$('revert').addEventListener('click', () => restore(null));
$('copy').addEventListener('click', () => navigator.clipboard.writeText(packet.view.hex));
$('guess').addEventListener('click', () => run(guess));
$('close-guesses').addEventListener('click', () => {
  $('guess-pane').hidden = true;
  $('guess').focus();
});
$('toolbar').addEventListener('change', onChoice);

run(async () => {
  const start = await call('start', {});
  $('set').append(...start.sets.map((name, i) => new Option(name, i)));
  for (const id of TEXT_CHOICES) $(id).value = start.query[id];
  $('floatColors').checked = start.query.floatColors;
  input = { id: start.query.input };
  if (start.inputName) showName(start.inputName);
  watchInput(takeInput);
  await poll();
});
