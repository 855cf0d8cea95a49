// A pane is one person's view of one channel.
import { Composer } from './composer.js';
import { openForm } from './controls.js';
import { badge, h, icon, iconButton, refill } from './dom.js';
import { messageParts } from './message.js';
import { act } from './server.js';
import { Simulator } from './simulator.js';
import { welcome } from './welcome.js';
import { avatar, channelIcon, hasCrowd, humans, nameOf, playable, present, unread, world } from './world.js';

export class Pane {
  /** The seat holds the ids of the person and the channel. */
  seat;
  /** The person last picked, for whom someone else sits in where they are not a member. */
  picked;
  messages = new Map();
  composer = new Composer(this);

  simulator = new Simulator(this);

  #app;
  /** The message that a link has led to, until it is shown. */
  #sought;
  #articles = new Map();
  #pinned = true;
  #header = h('header.bar');
  #status = h('p.status', { role: 'status' });
  #welcome = h('.welcome');
  #log = h('.log', { role: 'log', 'aria-label': 'Messages' });
  #content = h('.content', null, this.#welcome, this.#log);
  #scroller = h('.scroller', { onscroll: () => this.#scrolled() }, this.#content);
  #lastTop = 0;
  #notice = h('p.seat-notice', { role: 'status' });
  #people = h('.people', { role: 'group', 'aria-label': 'Who you are' });

  element = h('section.pane', null, this.#header, this.#status, this.simulator.element, this.#scroller, this.#notice, this.#people, this.composer.element);

  constructor(app, seat) {
    this.#app = app;
    this.seat = seat;
    this.picked = seat.person;
    for (const type of ['pointerdown', 'focusin']) this.element.addEventListener(type, () => app.activate(this));
    const follow = new ResizeObserver(() => this.#pinned && this.messages.size && this.scrollToEnd());
    follow.observe(this.#content);
    follow.observe(this.#scroller);
  }

  get channel() {
    return world.channels.get(this.seat.channel);
  }

  /** What a message, its markdown and its controls may know and do. */
  get #context() {
    return {
      channel: this.channel,
      person: this.seat.person,
      messages: this.messages,
      open: (channel, message) => {
        this.#sought = message;
        this.#app.move(this, { channel });
      },
      compose: (line) => this.composer.compose(line),
      act: (action) => this.act(action),
      complain: (id, text) => this.#complain(id, text),
    };
  }

  async act(action) {
    const result = await act({ ...this.seat, ...action });
    if (result.form) openForm(result, this);
    return result;
  }

  sit(seat) {
    if (seat.channel !== this.seat.channel) {
      this.#arrange([]);
      this.#pinned = true;
    }
    this.seat = seat;
    this.tell('');
    this.composer.dropComplaint();
    this.element.ariaBusy = 'true';
  }

  /** Says why the person has changed, until the pane next moves. */
  tell(text) {
    this.#notice.textContent = text;
  }

  scrollToEnd() {
    this.#pinned = true;
    this.#scroller.scrollTop = this.#scroller.scrollHeight;
    this.#lastTop = this.#scroller.scrollTop;
  }

  /** Only scrolling up lets go of the end: content that grows moves it too. */
  #scrolled() {
    const { scrollTop, scrollHeight, clientHeight } = this.#scroller;
    if (scrollHeight - scrollTop - clientHeight < 24) this.#pinned = true;
    else if (scrollTop < this.#lastTop) this.#pinned = false;
    this.#lastTop = scrollTop;
  }

  /** Takes in an update. With redraw, names have changed in every message. */
  update({ order, changed, commands }, redraw) {
    const settled = !this.element.ariaBusy;
    this.element.ariaBusy = null;
    if (commands) this.composer.commands = commands;
    if (commands || redraw) refill(this.#welcome, welcome(this));
    this.#welcome.classList.toggle('brief', order.length > 0);
    for (const m of changed) {
      if (settled && !this.messages.has(m.id) && m.user === this.seat.person) this.#pinned = true;
      this.messages.set(m.id, m);
    }
    this.#arrange(order);
    for (const m of redraw ? this.messages.values() : changed) {
      const article = this.#articles.get(m.id);
      article.classList.toggle('private', Boolean(m.private));
      article.classList.toggle('mentioned', Boolean(m.mentioned?.includes(this.seat.person)));
      refill(article, messageParts(m, this.#context));
    }
    // A message that went or shrank has pulled the view up, which must not pass for scrolling.
    if (this.#pinned && this.messages.size) this.scrollToEnd();
    this.#reveal(this.#articles.get(this.#sought));
    this.#sought = undefined;
    this.simulator.tick();
  }

  #reveal(article) {
    if (!article) return;
    article.scrollIntoView({ block: 'start' });
    this.#scrolled();
    article.animate({ backgroundColor: ['#6355e655', 'transparent'] }, 1500);
  }

  showSimulator(open) {
    this.simulator.open = open;
    this.drawFrame(this.#status.textContent);
  }

  /** Gives each message an article, in order, and moves none that is there already. */
  #arrange(order) {
    const kept = new Set(order);
    for (const [id, article] of this.#articles) {
      if (kept.has(id)) continue;
      article.remove();
      this.#articles.delete(id);
      this.messages.delete(id);
    }
    let next = null;
    for (const id of order.toReversed()) {
      if (!this.#articles.has(id)) this.#articles.set(id, this.#log.insertBefore(h('article.message'), next));
      next = this.#articles.get(id);
    }
  }

  #complain(id, text) {
    const body = this.#articles.get(id)?.querySelector('.body');
    body?.querySelector('.complaint')?.remove();
    if (text) body?.append(h('p.complaint', { role: 'alert' }, icon('alert'), text));
  }

  /** The language of the person's client. Its list lies unseen over a short label. */
  #languageSwitch(me) {
    const locale = world.people.get(this.seat.person)?.locale ?? '';
    this.#log.lang = locale;
    return h('label.language', { title: `${me}'s language` }, locale.slice(0, 2).toUpperCase(),
      h('select', { 'aria-label': `${me}'s language`, 'data-key': 'language', onchange: ({ target }) => this.act({ kind: 'locale', text: target.value }) },
        world.locales.map(({ name, value }) => h('option', { value, selected: value === locale }, name))));
  }

  /** Draws what surrounds the messages. */
  drawFrame(status) {
    const { channel } = this;
    const app = this.#app;
    const me = nameOf(this.seat.person, channel);
    const place = (channel.guild ? '#' : '@') + channel.name;
    this.element.ariaLabel = `${place}, as ${me}`;
    this.#status.textContent = status;
    this.composer.placeholder = `Type / to play as ${me}`;
    refill(this.#header,
      iconButton('menu', 'Servers and channels', () => app.showDrawer(true)),
      channelIcon(channel),
      h('h1', null, h('bdi', null, channel.name)),
      h('span.where', null, channel.guild?.name ?? (channel.owner ? `Direct messages with ${me}` : 'Direct messages')),
      this.#languageSwitch(me),
      hasCrowd() && h('button.simulate-button', {
        type: 'button', 'data-key': 'simulate', 'aria-expanded': this.simulator.open, onclick: () => this.showSimulator(!this.simulator.open),
      }, icon('flask'), 'Simulate'),
      app.panes.length === 1
        ? h('button.split-button', { type: 'button', 'data-key': 'split', onclick: () => app.split() }, icon('split'), 'Side by side')
        : iconButton('close', 'Close this pane', () => app.close(this)));
    const people = channel.owner ? humans() : present(channel).filter(playable);
    refill(this.#people, h('span.caption', null, 'Playing as'), people.map((p) => h('button.person', {
      type: 'button', 'data-key': p.id, 'aria-pressed': p.id === this.seat.person,
      title: channel.guild?.members[p.id].manager ? `${p.name} can manage this server` : null,
      oncontextmenu: (event) => this.composer.openMenu(p) && event.preventDefault(),
      onclick: () => app.move(this, { person: p.id, channel: channel.owner ? p.dm : channel.id }),
    }, avatar(p.id), h('bdi.label', null, nameOf(p.id, channel)), badge(unread(p.id)))));
  }
}
