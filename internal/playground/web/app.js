// The page: which panes are open, who sits in each, and the updates that feed them.
import { Pane } from './pane.js';
import { watch } from './server.js';
import { drawSidebar } from './sidebar.js';
import { setClock } from './time.js';
import { channelType, humans, learn, markRead, playable, present, unread, world } from './world.js';

/** Returns the nearest seat that exists: the channel if it does, and someone who is in it. */
function nearestSeat({ person, channel: id }) {
  let channel = world.channels.get(id);
  if (!channel || channel.type === channelType.forum) {
    channel = [...world.channels.values()].find((c) => c.type !== channelType.forum);
  }
  const people = present(channel).filter(playable);
  return { channel: channel.id, person: (people.find((p) => p.id === person) ?? people[0] ?? humans()[0]).id };
}

class App {
  panes = [];
  active;
  #connected = true;

  start() {
    watch([], (update) => {
      learn(update.world);
      for (const seat of JSON.parse(sessionStorage.getItem('seats')) ?? [update.world.lastSeat]) this.#add(nearestSeat(seat));
      this.active = this.panes[0];
      this.#follow();
      if (matchMedia('(hover: hover)').matches) this.active.composer.focus();
    }, () => {});
    document.getElementById('scrim').addEventListener('click', () => this.showDrawer(false));
    document.addEventListener('keydown', (event) => this.#key(event));
  }

  activate(pane) {
    if (this.active === pane) return;
    this.active = pane;
    this.#drawActive();
  }

  /** Changes a pane's person, channel or both. A channel is entered as the person last picked, if they are in it. */
  move(pane, change) {
    const before = pane.seat.person;
    pane.picked = change.person ?? pane.picked;
    const seat = nearestSeat({ person: pane.picked, channel: change.channel ?? pane.seat.channel });
    pane.sit(seat);
    if (seat.person !== pane.picked) {
      const { name } = world.people.get(pane.picked);
      pane.tell(`${name} is not in ${pane.channel.guild?.name ?? 'this conversation'}, so here you are ${world.people.get(seat.person).name}.`);
    } else if (!change.person && seat.person !== before) {
      pane.tell(`You are ${world.people.get(seat.person).name} again.`);
    }
    this.#follow();
  }

  /** Opens the same channel as someone else, which is what a match between two people needs. */
  split() {
    const { channel, seat } = this.active;
    const other = present(channel).find((p) => playable(p) && p.id !== seat.person);
    this.active = this.#add(nearestSeat(other ? { ...seat, person: other.id } : {}));
    this.#follow();
    this.active.composer.focus();
  }

  close(pane) {
    pane.element.remove();
    this.panes = this.panes.filter((other) => other !== pane);
    this.active = this.panes[0];
    this.#follow();
    this.active.composer.focus();
  }

  showDrawer(open) {
    document.body.classList.toggle('drawer-open', open);
    if (open) document.querySelector('#sidebar [aria-current="true"]')?.focus();
  }

  #add(seat) {
    const pane = new Pane(this, seat);
    pane.sit(seat);
    this.panes.push(pane);
    document.getElementById('panes').append(pane.element);
    return pane;
  }

  #follow() {
    const seats = this.panes.map((pane) => pane.seat);
    sessionStorage.setItem('seats', JSON.stringify(seats));
    watch(seats, (update) => this.#update(update), () => {
      this.#connected = false;
      this.#draw();
    });
    this.#draw();
  }

  #update(update) {
    this.#connected = true;
    setClock(update.now);
    const renamed = update.world && learn(update.world);
    const stranded = this.panes.filter((pane) => !pane.channel || !world.people.has(pane.seat.person));
    if (stranded.length) {
      for (const pane of stranded) pane.sit(nearestSeat(pane.seat));
      this.#follow();
      return;
    }
    this.panes.forEach((pane, i) => pane.update(update.panes[i], renamed));
    if (update.world) this.#draw();
  }

  #draw() {
    let status = '';
    if (!this.#connected) status = 'The playground has stopped. This page reconnects when it is back.';
    else if (!world.ready) status = 'Waiting for the bot to connect…';
    for (const { seat } of this.panes) markRead(seat.person, seat.channel);
    for (const pane of this.panes) pane.drawFrame(status);
    this.#drawActive();
  }

  #drawActive() {
    for (const pane of this.panes) pane.element.classList.toggle('active', pane === this.active);
    drawSidebar(this, this.#connected && world.ready);
    const pings = unread(this.active.seat.person);
    document.title = `${pings ? `(${pings}) ` : ''}${this.active.channel.name} · Parlor playground`;
  }

  /** Typing anywhere goes to the active pane, as in a chat app. */
  #key(event) {
    if (event.key === 'Escape') this.showDrawer(false);
    const printable = event.key.length === 1 && event.key !== ' ' && !event.ctrlKey && !event.metaKey && !event.altKey;
    if (printable && !event.target.closest('input, textarea, dialog')) this.active?.composer.focus();
  }
}

new App().start();
