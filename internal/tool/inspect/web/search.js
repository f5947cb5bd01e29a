import { $, OUTCOMES, count, el } from './dom.js';
import { state } from './state.js';

// Search is the head of the list of packets: the filter, the outcomes and the line to go to.
// Typing a filter never changes the selection, so clearing it leaves the user in place.
export class Search {
  #actions;

  constructor(actions) {
    this.#actions = actions;
    $('filter').value = state.filter;
    $('filter').addEventListener('input', () => {
      state.filter = $('filter').value;
      actions.filtered();
    });
    $('filter').addEventListener('keydown', event => {
      const by = { Enter: event.shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!by) return;
      event.preventDefault();
      actions.step(by);
    });
    $('go').addEventListener('input', () => { $('go').ariaInvalid = null; });
    $('go').addEventListener('keydown', event => {
      if (event.key !== 'Enter') return;
      const place = $('go').value.replace(/[\s,]/g, '');
      $('go').ariaInvalid = !/^\d{1,9}$/.test(place);
      if ($('go').ariaInvalid === 'false') actions.go(`${place}.0`);
    });
    document.addEventListener('keydown', event => {
      if (event.key !== '/' || event.target.matches('input, textarea')) return;
      event.preventDefault();
      $('filter').select();
    });
  }

  // show sums up the server's reply for the list.
  show({ total, cut, matching, position, outcomes, advice, capture }) {
    const packets = count(total, 'packet');
    const isFiltered = state.filter.trim() || state.only;
    $('log-pane').hidden = total < 2;
    $('log-title').textContent = isFiltered
      ? `${matching.toLocaleString('en')} of ${cut ? 'the first ' : ''}${packets}`
      : `${cut ? 'The first ' : ''}${packets}`;
    $('go').placeholder = $('go').ariaLabel = capture ? 'Go to packet' : 'Go to line';
    $('advice').textContent = advice ?? (matching && position < 0 ? 'The packet on show is not among these.' : '');
    $('advice').className = advice ? 'error' : '';
    $('outcomes').replaceChildren(...Object.keys(OUTCOMES)
      .filter(outcome => outcomes[outcome] || outcome === state.only)
      .map(outcome => this.#button(outcome, outcomes[outcome] ?? 0)));
  }

  // showListed is for when the user has selected a packet of the list.
  showListed() {
    if (!$('advice').className) $('advice').textContent = '';
  }

  #button(outcome, n) {
    const button = el('button', outcome, `${n.toLocaleString('en')} ${OUTCOMES[outcome].word}`);
    button.ariaPressed = outcome === state.only;
    button.addEventListener('click', () => {
      state.only = outcome === state.only ? '' : outcome;
      $('log').focus();
      this.#actions.limited();
    });
    return button;
  }
}
