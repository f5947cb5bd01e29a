import { $, el, span } from './dom.js';

const told = new Map(); // the text for each topic, also once it has been dismissed

function button(label, act) {
  const b = el('button', '', label);
  b.addEventListener('click', act);
  return b;
}

// notify shows a message above the panes, in place of the last one on its topic. Without
// a text, it takes that one away. An action, { label, run }, becomes a button.
export function notify(topic, text, action) {
  if (told.get(topic) === text) return;
  told.set(topic, text);
  $(`notice-${topic}`)?.remove();
  if (!text) return;
  const line = el('div', 'warning', span('', text), action ? button(action.label, action.run) : '', button('Dismiss', () => line.remove()));
  line.id = `notice-${topic}`;
  $('notices').append(line);
}
