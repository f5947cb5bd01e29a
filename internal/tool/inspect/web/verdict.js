import { $, OUTCOMES, count, el } from './dom.js';

const CONFIRMATION = 2000; // milliseconds for which Copy hex says what it has done

export const titleOf = view => (view.struct ? `${view.struct}${view.version === '0' ? '' : ` v${view.version}`}` : '');

// showVerdict fills the line above the panes.
export function showVerdict(view) {
  const outcome = OUTCOMES[view.outcome];
  const learnt = view.learnt && `client ${view.learnt}, learnt from the input`;
  $('verdict').className = `pane ${view.outcome ?? view.tone ?? ''}`;
  $('name').textContent = titleOf(view);
  $('outcome').textContent = outcome ? `${outcome.sign} ${outcome.word}` : '';
  $('summary').textContent = [view.summary, view.guessed && 'best guess', view.place, learnt, ...view.notes].filter(Boolean).join(' · ');
  $('alerts').replaceChildren(...(view.alerts ?? []).map(text => el('div', '', `⚠ ${text}`)));
  $('size').textContent = view.outcome ? count(view.hex.length / 2, 'byte') : '';
  $('guess').disabled = $('copy').disabled = !view.hex;
}

export function showEdits(n) {
  $('revert').hidden = !n;
  $('revert').textContent = n > 1 ? `Undo (${n} edits)` : 'Undo';
}

let timer;

export async function copyHex(hex) {
  const copied = await navigator.clipboard.writeText(hex).then(() => true, () => false);
  $('copy').textContent = copied ? '✓ Copied' : '✗ Not copied';
  clearTimeout(timer);
  timer = setTimeout(() => { $('copy').textContent = 'Copy hex'; }, CONFIRMATION);
}
