import { call } from './api.js';
import { $, el } from './dom.js';

// Guesses is the list of the structs that fit best. It calls choose with a struct and a
// client, or with null to leave the choice to the page again.
export class Guesses {
  #wantsFocus = false;
  #choose;
  #listed = '';

  isOpen = false;

  constructor({ opened, choose }) {
    this.#choose = choose;
    $('guess').addEventListener('click', () => {
      this.isOpen = this.#wantsFocus = true;
      opened();
    });
    const leave = () => {
      this.close();
      $('guess').focus();
    };
    $('close-guesses').addEventListener('click', leave);
    $('reset-guess').addEventListener('click', () => {
      choose(null);
      leave();
    });
    document.addEventListener('keydown', event => {
      if (event.key === 'Escape' && this.isOpen && !event.target.matches('input, textarea')) leave();
    });
    $('guesses').addEventListener('keydown', event => {
      const here = event.target;
      const { firstChild, lastChild } = $('guesses');
      const to = { ArrowDown: here.nextSibling, ArrowUp: here.previousSibling, Home: firstChild, End: lastChild }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      to?.focus();
      to?.click();
    });
  }

  close() {
    this.isOpen = false;
    $('guess-pane').hidden = true;
  }

  // load ranks the structs for a packet, if the list is open.
  async load(request, signal) {
    if (!this.isOpen) return;
    const fits = await call('guess', request, signal);
    if (!this.isOpen) return;
    const { children } = $('guesses');
    const focused = $('guesses').querySelector(':focus')?.value;
    const listed = JSON.stringify(fits);
    if (listed !== this.#listed) $('guesses').replaceChildren(...fits.map(fit => this.#button(fit)));
    this.#listed = listed;
    $('guess-pane').hidden = false;
    const chosen = this.mark(request.as);
    if (this.#wantsFocus || focused) ([...children].find(button => button.value === focused) ?? chosen ?? children[0])?.focus();
    this.#wantsFocus = false;
  }

  // mark marks the button of a choice, and returns it.
  mark(choice) {
    $('reset-guess').hidden = !choice;
    for (const button of $('guesses').children) button.ariaPressed = button.value === JSON.stringify(choice);
    return $('guesses').querySelector('[aria-pressed=true]');
  }

  #button({ struct, client, outcome, why }) {
    const button = el('button', outcome, el('strong', '', struct), client ? ` v${client}` : '', el('small', '', why));
    button.value = JSON.stringify({ struct, client });
    button.addEventListener('click', () => {
      this.mark({ struct, client });
      this.#choose({ struct, client });
    });
    return button;
  }
}
