// The bar that sends simulated members into a tournament, and moves the clock on.
import { h } from './dom.js';
import { now } from './time.js';

const entrants = [1, 3, 7, 15];
const skips = [['+1 min', 60], ['+10 min', 600], ['+1 hour', 3600], ['+1 day', 86400]];
const clockFormat = new Intl.DateTimeFormat('en-GB', { weekday: 'short', hour: '2-digit', minute: '2-digit' });

export class Simulator {
  #time = h('time');
  #complaint = h('p.complaint', { role: 'alert' });
  element;

  constructor(pane) {
    const button = (label, name, action) => {
      const element = h('button.control.secondary', { type: 'button', 'aria-label': name, onclick: () => this.#send(pane, element, action) }, label);
      return element;
    };
    this.element = h('.simulator', { role: 'group', 'aria-label': 'Simulate', hidden: !sessionStorage.getItem('simulator') },
      h('span.text', null, h('b', null, 'Entrants'), h('small', null, 'simulated')),
      entrants.map((count) => button(`+${count}`, `Add ${count} simulated ${count === 1 ? 'entrant' : 'entrants'}`, { kind: 'enter', count })),
      h('span.text', null, h('b', null, 'Clock'), h('small', null, this.#time)),
      skips.map(([label, seconds]) => button(label, null, { kind: 'skip', seconds })),
      this.#complaint);
    const ticking = setInterval(() => this.element.isConnected ? this.tick() : clearInterval(ticking), 1000);
  }

  get open() {
    return !this.element.hidden;
  }

  set open(open) {
    this.element.hidden = !open;
    this.#complaint.textContent = '';
    sessionStorage.setItem('simulator', open ? 'open' : '');
  }

  tick() {
    const text = clockFormat.format(now());
    if (text !== this.#time.textContent) this.#time.textContent = text;
  }

  async #send(pane, button, action) {
    if (button.ariaBusy) return;
    button.ariaBusy = 'true';
    this.#complaint.textContent = '';
    const { error } = await pane.act(action);
    button.ariaBusy = null;
    if (error) this.#complaint.textContent = error.replace(/\.?$/, '.');
  }
}
