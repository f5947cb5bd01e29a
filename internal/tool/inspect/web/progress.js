import { call } from './api.js';
import { $, count, sleep } from './dom.js';
import { state } from './state.js';

const PATIENCE = 250; // milliseconds before work counts as long, and between looks at it

let current = null; // the work whose progress is shown

// working runs work. If that takes long, progress takes the place of the results that
// are out of date: hides lists those parts, among 'list', 'packet' and 'guesses'.
export async function working(title, hides, work) {
  const own = { title, hides };
  current = own;
  if (!$('progress').hidden) show(own);
  follow(own);
  try {
    return await work();
  } finally {
    if (current === own) {
      current = null;
      $('progress').hidden = true;
      $('panes').className = '';
    }
  }
}

function show({ title, hides }, { input, packets, share } = {}) {
  const isOurs = Boolean(input) && input === state.input.id;
  $('panes').className = hides.map(part => `no-${part}`).join(' ');
  $('progress').hidden = false;
  $('progress-text').textContent = `${title}…${isOurs ? ` ${count(packets, 'packet')}` : ''}`;
  if (isOurs) $('progress-bar').value = share;
  else $('progress-bar').removeAttribute('value');
}

async function follow(own) {
  let reply;
  for (await sleep(PATIENCE); current === own; await sleep(PATIENCE)) {
    show(own, reply);
    reply = await call('progress', {}).catch(() => undefined); // The work itself reports a failure.
    if (current === own) show(own, reply);
  }
}
