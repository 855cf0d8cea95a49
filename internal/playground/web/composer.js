// The box that one types in, with its command picker.
import { complete, dissect, flatten } from './completion.js';
import { h, iconButton, refill } from './dom.js';

const suggestAfter = 120; // ms of quiet before the bot is asked to autocomplete
const userCommand = 2;
let made = 0;

export class Composer {
  #pane;
  #commands = [];
  #onPeople = [];
  #offer = { items: [] };
  #active = -1;
  #timer;
  #sent = '';
  #id = `picker-${made++}`;
  #picker = h('.picker', { hidden: true, onmousedown: (event) => event.preventDefault() });
  #complaint = h('p.complaint', { role: 'alert' });
  // The mirror lies behind the input, and tints the command and its labels.
  #mirror = h('.mirror', { 'aria-hidden': true });
  #input = h('input', {
    type: 'text', role: 'combobox', autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false', enterkeyhint: 'send',
    'aria-label': 'Message or command', 'aria-autocomplete': 'list', 'aria-controls': this.#id, 'aria-expanded': false,
    oninput: () => this.#changed(),
    onfocus: () => this.#refresh(),
    onblur: () => this.#show({ items: [] }),
    onscroll: () => { this.#mirror.scrollLeft = this.#input.scrollLeft; },
    onkeydown: (event) => this.#key(event),
  });

  element = h('.composer', null, this.#picker, this.#complaint, h('.box', null,
    iconButton('slash', 'Commands', () => this.compose('/')),
    h('.field', null, this.#mirror, this.#input),
    iconButton('send', 'Send', () => this.#send())));

  constructor(pane) {
    this.#pane = pane;
  }

  set commands(commands) {
    this.#commands = flatten(commands.filter((c) => c.type !== userCommand));
    this.#onPeople = commands.filter((c) => c.type === userCommand).map((c) => c.name);
    if (document.activeElement === this.#input) this.#refresh();
  }

  set placeholder(text) {
    this.#input.placeholder = text;
  }

  offers(name) {
    return this.#commands.some((c) => c.name === name);
  }

  compose(line) {
    this.#input.value = line;
    this.focus();
    this.#input.scrollLeft = this.#input.scrollWidth;
    this.#changed();
  }

  /** Shows the menu on a person in the picker's place, and says whether it has any command. */
  openMenu(person) {
    if (!this.#onPeople.length) return false;
    this.focus();
    const items = this.#onPeople.map((name) => ({ label: name, run: () => this.#useOn(person.id, name) }));
    this.#show({ title: `Apps on ${person.name}`, eager: true, items });
    return true;
  }

  async #useOn(target, text) {
    this.#show({ items: [] });
    this.#pane.scrollToEnd();
    const result = await this.#pane.act({ kind: 'menu', target, text });
    this.#complaint.textContent = result.failed ? 'The application did not respond' : result.error ?? '';
  }

  #choose(item) {
    if (item.run) item.run();
    else this.compose(item.line);
  }

  dropComplaint() {
    this.#complaint.textContent = '';
  }

  focus() {
    this.#input.focus();
  }

  /** Sends a line, and gives it back to be mended if that fails. */
  async run(text) {
    this.element.ariaBusy = 'true';
    this.dropComplaint();
    this.#pane.scrollToEnd();
    const result = await this.#pane.act({ kind: text.startsWith('/') ? 'slash' : 'say', text });
    this.element.ariaBusy = null;
    const complaint = result.failed ? 'The application did not respond' : result.error;
    if (!complaint) return;
    this.#input.value ||= text;
    this.#tint();
    this.#complaint.textContent = complaint;
  }

  #send() {
    const text = this.#input.value.trim();
    if (!text) return;
    this.#sent = text;
    this.#input.value = '';
    this.#changed();
    this.run(text);
  }

  #changed() {
    this.dropComplaint();
    this.#tint();
    this.#refresh();
  }

  #tint() {
    const line = this.#input.value;
    const { command, labels } = dissect(line, this.#commands);
    const parts = [];
    let at = 0;
    for (const { start, end } of command ? [{ start: 0, end: command.name.length + 1 }, ...labels] : []) {
      parts.push(line.slice(at, start), h('mark', null, line.slice(start, end)));
      at = end;
    }
    refill(this.#mirror, parts, line.slice(at));
    this.#mirror.scrollLeft = this.#input.scrollLeft;
  }

  #refresh() {
    const text = this.#input.value;
    const offer = complete(text, this.#commands, { channel: this.#pane.channel, person: this.#pane.seat.person });
    this.#show(offer);
    if (!offer.ask) return;
    this.#timer = setTimeout(async () => {
      const result = await this.#pane.act({ kind: 'suggest', text, focused: offer.ask.focused });
      if (this.#offer !== offer) return;
      this.#show(result.failed ? { ...offer, note: 'Loading options failed' } : { ...offer, items: offer.ask.items(result.choices ?? []) });
    }, suggestAfter);
  }

  #show(offer) {
    clearTimeout(this.#timer);
    this.#offer = offer;
    this.#picker.hidden = !offer.items.length && !offer.note;
    this.#input.ariaExpanded = offer.items.length > 0;
    refill(this.#picker,
      h('header', null, h('b', null, offer.title), offer.note),
      h('.options', { id: this.#id, role: 'listbox', 'aria-label': offer.title }, offer.items.map((item, i) => this.#row(item, i))));
    this.#activate(offer.eager && offer.items.length ? 0 : -1);
  }

  #row(item, i) {
    const needed = item.hints?.filter((o) => o.required) ?? [];
    const optional = (item.hints?.length ?? 0) - needed.length;
    return h('.option', { id: `${this.#id}-${i}`, role: 'option', onclick: () => this.#choose(item) },
      item.mark?.(),
      h('span.text', null,
        h('span', null, h('span.label', null, item.label), needed.map((o) => h('span.hint', null, o.name)),
          optional > 0 && h('span.more', null, `+${optional} optional`), item.required && h('span.hint', null, 'required')),
        item.description && h('small', null, item.description)));
  }

  #activate(index) {
    this.#active = index;
    const rows = [...this.#picker.querySelectorAll('.option')];
    rows.forEach((row, i) => row.setAttribute('aria-selected', i === index));
    this.#input.setAttribute('aria-activedescendant', rows[index]?.id ?? '');
    rows[index]?.scrollIntoView({ block: 'nearest' });
  }

  #key(event) {
    if (event.isComposing) return;
    const { items } = this.#offer;
    const { key } = event;
    if (key === 'Enter' && this.#active < 0) this.#send();
    else if (key === 'Enter' || key === 'Tab' && !event.shiftKey && items.length) this.#choose(items[Math.max(0, this.#active)]);
    else if (key === 'ArrowDown' && items.length) this.#activate((this.#active + 1) % items.length);
    else if (key === 'ArrowUp' && items.length) this.#activate((this.#active < 1 ? items.length : this.#active) - 1);
    else if (key === 'ArrowUp' && !this.#input.value) this.compose(this.#sent);
    else if (key === 'Escape') this.#show({ items: [] });
    else return;
    event.preventDefault();
  }
}
