// Talking to the server, and what the browser remembers.

const LONGEST_RETRY_MS = 3000;
const SILENCE_MS = 10000;

export async function request(method, path, token, body) {
  const isRaw = body === undefined || body instanceof Blob;
  const response = await fetch(`/api/${path}`, {
    method,
    headers: { Authorization: `Bearer ${encodeURIComponent(token)}` },
    body: isRaw ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server cannot be reached. Is `gamekit serve` still running?");
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ?? `The server answered ${response.status}.`);
}

export const ask = async (...details) => (await request(...details)).json();

/** Keeps a socket to a table open until the server says goodbye. Returns a way to send. */
export function connect(token, { received, dropped }) {
  let socket,
    watchdog,
    failures = 0;

  function open() {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/socket`);
    socket.onopen = () => socket.send(JSON.stringify({ token }));
    socket.onclose = retry;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      failures = 0;
      clearTimeout(watchdog);
      if (message.type === "goodbye") socket.onclose = null;
      received(message);
    };
  }

  function retry() {
    clearTimeout(watchdog);
    socket.onclose = socket.onmessage = null;
    socket.close();
    dropped();
    setTimeout(open, Math.min(LONGEST_RETRY_MS, 200 * 2 ** failures++));
  }

  open();
  return (message) => {
    if (socket.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(message));
    // A phone that has slept may hold a dead socket that never reports it.
    clearTimeout(watchdog);
    watchdog = setTimeout(retry, SILENCE_MS);
    return true;
  };
}

// Storage can be switched off, and the table must work without it.
export function recall(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`gamekit.${name}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`gamekit.${name}`, JSON.stringify(value));
  } catch {}
}
