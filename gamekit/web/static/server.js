// Talking to the server, and what the browser remembers.

const LONGEST_RETRY_MS = 3000;
// A connection can die with no sign, so a quiet one is asked for an answer.
const QUIET_MS = 4000;
const ANSWER_MS = 8000;
const UNREACHABLE = "The server cannot be reached. Is `gamekit serve` still running?";
const FROM_A_PROXY = {
  413: "That file is larger than the proxy in front of the server allows.",
  502: UNREACHABLE,
  504: UNREACHABLE,
};

export async function request(method, path, token, body, signal) {
  const isRaw = body === undefined || body instanceof Blob;
  const response = await fetch(`/api/${path}`, {
    method,
    headers: { Authorization: `Bearer ${encodeURIComponent(token)}` },
    body: isRaw ? body : JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ?? FROM_A_PROXY[response.status] ?? `The server answered ${response.status}.`);
}

export const ask = async (...details) => (await request(...details)).json();

/**
 * Keeps a socket to a table open until the server says goodbye. Returns a way to send, which says
 * whether it could. `dropped` is given the messages that were sent and never answered.
 */
export function connect(token, { received, dropped }) {
  let socket,
    timer,
    isJoined = false,
    failures = 0;
  // The server answers each message, in order.
  const unanswered = [];

  function watch() {
    clearTimeout(timer);
    if (!isJoined || unanswered.length) timer = setTimeout(retry, ANSWER_MS);
    else timer = setTimeout(() => send({ type: "ping" }), QUIET_MS);
  }

  function open() {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/socket`);
    socket.onopen = () => socket.send(JSON.stringify({ token }));
    socket.onclose = retry;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      failures = 0;
      isJoined = message.type !== "goodbye";
      const asked = ["done", "refused"].includes(message.type) && unanswered.shift();
      if (isJoined) watch();
      else leave();
      if (asked?.type !== "ping") received(message);
    };
    watch();
  }

  function leave() {
    clearTimeout(timer);
    isJoined = false;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }

  function retry() {
    leave();
    setTimeout(open, Math.min(LONGEST_RETRY_MS, 200 * 2 ** failures++));
    dropped(unanswered.splice(0));
  }

  function send(message) {
    if (!isJoined) return false;
    socket.send(JSON.stringify(message));
    // Further messages must not put off the deadline for the first.
    if (unanswered.push(message) === 1) watch();
    return true;
  }

  open();
  return send;
}

// Storage can be switched off, and then a choice lasts for as long as the page does.
const unstored = new Map();

export function recall(name, otherwise) {
  try {
    return unstored.get(name) ?? JSON.parse(localStorage.getItem(`gamekit.${name}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Returns whether it will outlast the page. */
export function remember(name, value) {
  try {
    localStorage.setItem(`gamekit.${name}`, JSON.stringify(value));
    unstored.delete(name);
    return true;
  } catch {
    unstored.set(name, value);
    return false;
  }
}
