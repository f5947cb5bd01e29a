// Copies of the files that were opened, by the id of their input. The browser's database
// keeps the last few, so that a reload or another tab can send them to a restarted server.

const KEPT = 6;
const inThisTab = new Map();

const done = request => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

// withStore does work in one transaction, and returns its result once that is on disk.
async function withStore(work) {
  const opening = indexedDB.open('packetstruct');
  opening.onupgradeneeded = () => opening.result.createObjectStore('files', { keyPath: 'id' }).createIndex('time', 'time');
  const database = await done(opening);
  const transaction = database.transaction('files', 'readwrite');
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [result] = await Promise.all([work(transaction.objectStore('files')), ended]).finally(() => database.close());
  return result;
}

function remember(id, blob) {
  inThisTab.delete(id);
  inThisTab.set(id, blob);
  if (inThisTab.size > KEPT) inThisTab.delete(inThisTab.keys().next().value);
}

// keepFile reports whether the browser has taken the copy.
export function keepFile(id, blob) {
  remember(id, blob);
  return withStore(async store => {
    store.put({ id, blob, time: Date.now() });
    for (const old of (await done(store.index('time').getAllKeys())).slice(0, -KEPT)) store.delete(old);
    return true;
  }).catch(() => false);
}

// fileOf returns the content of an input, or undefined if it is no longer kept.
export async function fileOf(id) {
  if (!inThisTab.has(id)) {
    const kept = await withStore(store => done(store.get(id))).catch(() => null);
    // It is read now, because another tab may push it out of the database.
    if (kept) remember(id, new Blob([await kept.blob.arrayBuffer()]));
  }
  return inThisTab.get(id);
}
