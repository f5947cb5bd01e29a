// The calls to the server. A refusal is thrown with the server's words and its status.

async function post(path, body) {
  let response;
  try {
    response = await fetch(`api/${path}`, { method: 'POST', body });
  } catch {
    throw new Error('packetstruct inspect is not running; start it again');
  }
  const reply = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw Object.assign(new Error(reply.error), { status: response.status });
  return reply;
}

export const call = (name, request) => post(name, JSON.stringify(request));

export const upload = async (name, content) => (await post(`input?name=${encodeURIComponent(name)}`, content)).input;

// turns returns a function that starts a turn. That returns a test of whether the turn is
// still the newest, so that a slow reply never replaces a later one.
export function turns() {
  let newest = 0;
  return () => {
    const own = ++newest;
    return () => own === newest;
  };
}
