// Text reaches the page only as text nodes: nothing here or elsewhere parses HTML.

export const $ = id => document.getElementById(id);

// el makes an element. Its children are elements or strings.
export function el(tag, className, ...children) {
  const e = document.createElement(tag);
  e.className = className;
  e.append(...children);
  return e;
}

export const span = (className, ...children) => el('span', className, ...children);

export const sleep = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

export const count = (n, noun) => `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;

export const baseName = path => path.replace(/.*[\\/]/, '');

export const offsetText = n => n.toString(16).padStart(4, '0');

// Each outcome has a sign as well as a colour.
export const OUTCOMES = {
  exact: { sign: '✓', word: 'exact' },
  left_over: { sign: '+', word: 'left over' },
  failed: { sign: '✗', word: 'failed' },
  raw: { sign: '?', word: 'no struct' },
};

// classOf gives a row of the tree, and its bytes, their colour.
export const classOf = row => `${row.kind ?? `hue${row.hue}`}${row.changed ? ' changed' : ''}`;
