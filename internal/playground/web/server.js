// The page's connection to the stand-in: updates come by WebSocket, and actions go by POST.

const notRunning = 'The playground is not running.';

let socket;
let retry;
let revision = 0;
let waiters = [];

// A redraw between press and release would swallow the click, so updates wait for the release.
const longestPress = 600; // ms
let held = null;
let holding;

function letGo() {
  const updates = held ?? [];
  held = null;
  for (const apply of updates) apply();
}

function hold(ms) {
  clearTimeout(holding);
  holding = setTimeout(letGo, ms);
}

addEventListener('pointerdown', () => {
  held ??= [];
  hold(longestPress);
});
addEventListener('click', () => hold(0));

function release(upTo) {
  for (const waiter of waiters) if (waiter.revision <= upTo) waiter.resolve();
  waiters = waiters.filter((waiter) => waiter.revision > upTo);
}

/** Follows the seats, each a person in a channel, in place of those followed before. */
export function watch(seats, onUpdate, onLost) {
  clearTimeout(retry);
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  const query = new URLSearchParams(seats.map((seat) => ['pane', `${seat.person}:${seat.channel}`]));
  socket = new WebSocket(`ws://${location.host}/watch?${query}`);
  socket.onopen = () => {
    for (const complaint of document.querySelectorAll('.complaint')) {
      if (complaint.textContent === notRunning) complaint.replaceChildren();
    }
  };
  socket.onmessage = (event) => {
    const apply = () => {
      if (event.target !== socket) return;
      const update = JSON.parse(event.data);
      revision = update.revision;
      onUpdate(update);
      release(revision);
    };
    if (held) held.push(apply);
    else apply();
  };
  socket.onclose = () => {
    release(Infinity);
    onLost();
    retry = setTimeout(() => watch(seats, onUpdate, onLost), 1000);
  };
}

/** Sends an action, and resolves with its result once the page shows the effect. */
export async function act(action) {
  let result;
  try {
    const response = await fetch('/act', { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(action) });
    result = response.ok ? await response.json() : { error: await response.text() };
  } catch {
    return { error: notRunning };
  }
  if (result.error) return { error: result.error.replace(/^./, (c) => c.toUpperCase()) };
  if (result.revision > revision && socket.readyState !== WebSocket.CLOSED) {
    await new Promise((resolve) => waiters.push({ revision: result.revision, resolve }));
  }
  return result;
}
