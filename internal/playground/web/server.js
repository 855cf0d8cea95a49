// The page's connection to the stand-in: updates come by WebSocket, and deeds go by POST.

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

/** Sends a deed, and resolves with its receipt once the page shows the effect. */
export async function act(deed) {
  let receipt;
  try {
    const response = await fetch('/act', { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(deed) });
    receipt = response.ok ? await response.json() : { error: await response.text() };
  } catch {
    return { error: notRunning };
  }
  if (receipt.error) return { error: receipt.error.replace(/^./, (c) => c.toUpperCase()) };
  if (receipt.revision > revision && socket.readyState !== WebSocket.CLOSED) {
    await new Promise((resolve) => waiters.push({ revision: receipt.revision, resolve }));
  }
  return receipt;
}
