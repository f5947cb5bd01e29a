// This file makes the panes, and says what each thing that the user does makes stale.
import { call } from './api.js';
import { $, sleep } from './dom.js';
import { ALL, Flow } from './flow.js';
import { Guesses } from './guesses.js';
import { Input } from './input.js';
import { Log } from './log.js';
import { notify } from './notices.js';
import { Packet } from './packet.js';
import { Search } from './search.js';
import { changeOf, packetRequest, restore, state } from './state.js';
import { Toolbar } from './toolbar.js';
import { copyHex } from './verdict.js';

const POLL = 300; // milliseconds between looks at the server and the XML
const PAUSE = 200; // milliseconds after typing

let start = await call('start', {});
const isFromCommandLine = restore(start);

// afresh updates the page after a change that makes the last guess worthless.
function afresh(parts, delay) {
  state.shown = null;
  return flow.update(parts, delay);
}

function showOtherPacket(parts) {
  state.field = null;
  guesses.close();
  afresh(parts);
}

// editTarget ties an edit to the packet that is on show now, wherever the user goes next.
function editTarget() {
  const request = packetRequest(flow.key);
  const { hex } = packet.view;
  const change = changeOf(flow.key, true);
  const keep = view => {
    const isOnShow = JSON.stringify(request) === JSON.stringify(packetRequest(log.key));
    if (view.hex !== hex) change.edits.push(view.hex);
    if (isOnShow) flow.show(view);
    flow.update(isOnShow ? ['guesses'] : ALL);
  };
  return { request, keep };
}

function undo() {
  if (!$('revert').hidden && changeOf(flow.key).edits.pop() !== undefined) flow.update(['packet', 'guesses']);
}

const packet = new Packet(editTarget);
const toolbar = new Toolbar(isTyped => afresh(ALL, isTyped ? PAUSE : 0));
const log = new Log({
  loaded: reply => search.show(reply),
  select: () => {
    search.showListed();
    showOtherPacket(['packet']);
  },
});
const input = new Input(start, {
  typed: () => afresh(ALL, PAUSE),
  replaced: () => {
    flow.clear(`Reading ${state.input.name}…`);
    flow.update(ALL);
  },
});
const search = new Search({
  filtered: () => flow.update(['list'], PAUSE),
  limited: async () => await flow.update(['list']) && log.selectListed(),
  step: async by => await flow.update([]) && log.step(by),
  go: key => {
    state.selected = key;
    showOtherPacket(['list', 'packet']);
  },
});
const guesses = new Guesses({
  opened: () => flow.update(['guesses']),
  choose: choice => {
    changeOf(log.key, true).as = choice && { set: state.set, choice };
    afresh(['packet']);
  },
});
const flow = new Flow({ toolbar, input, log, guesses, packet });

$('revert').addEventListener('click', undo);
$('copy').addEventListener('click', () => copyHex(packet.view.hex));
document.addEventListener('keydown', event => {
  if (event.key !== 'z' || !(event.ctrlKey || event.metaKey) || event.target.matches('input, textarea')) return;
  event.preventDefault(); // or the browser would also undo the last typing, in whichever box that was
  undo();
});

toolbar.showSets(start);
input.show();
flow.update(ALL);
if (isFromCommandLine && start.inputName) input.openGiven();

// poll follows the server through a restart, and the XML and the input through their changes.
async function poll() {
  const { run } = start;
  start = await call('start', {});
  notify('server');
  if (start.run !== run) {
    toolbar.showSets(start);
    flow.update(ALL);
  }
  await input.follow(start);
  await flow.followXML();
}

for (;;) {
  await sleep(POLL);
  if (document.hidden) continue;
  await poll().catch(error => {
    start = {}; // so that the page is updated when the server is back
    notify('server', error.message);
  });
}
