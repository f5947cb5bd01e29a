// The calls to the server. A refusal is thrown with the server's words.

const GONE = 410;
let resend = async () => {};

// onInputGone sets what sends the input again, when the server has restarted or dropped it.
export function onInputGone(send) {
  resend = send;
}

async function post(path, body, signal) {
  let response;
  try {
    response = await fetch(`api/${path}`, { method: 'POST', body, signal });
  } catch {
    signal?.throwIfAborted();
    throw new Error('packetstruct inspect is not running. Start it again, and the page goes on where it was.');
  }
  if (response.ok) return response;
  const reply = await response.json().catch(() => ({ error: response.statusText }));
  throw Object.assign(new Error(reply.error), { status: response.status });
}

// call never returns once its signal is aborted, so a slow reply cannot replace a later one.
export async function call(name, request, signal) {
  const send = () => post(name, JSON.stringify(request), signal);
  const response = await send().catch(async error => {
    if (error.status !== GONE) throw error;
    await resend(signal);
    return send();
  });
  const reply = await response.json();
  signal?.throwIfAborted();
  return reply;
}

// upload returns the id of an input.
export async function upload(name, content, signal) {
  const reply = await (await post(`input?name=${encodeURIComponent(name)}`, content, signal)).json();
  signal?.throwIfAborted();
  return reply.input;
}

// downloadGiven returns the input of the command line.
export const downloadGiven = async signal => new Blob([await (await post('given', '', signal)).arrayBuffer()]);

// turns returns a function that starts a turn. That aborts the turn before, and returns
// the signal of the new one.
export function turns() {
  let newest = new AbortController();
  return () => {
    newest.abort();
    newest = new AbortController();
    return newest.signal;
  };
}
