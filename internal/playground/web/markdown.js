// Discord's markdown, parsed straight into DOM nodes.
import { h } from './dom.js';
import { timestamp } from './time.js';
import { linked, nameOf, world } from './world.js';

const emoji = String.raw`\p{RGI_Emoji}|\p{Regional_Indicator}`;
const onlyEmoji = new RegExp(String.raw`^(?:(?:${emoji}|<a?:\w+:\d+>)\s*){1,27}$`, 'v');

export const customEmoji = (name, id) => h('img.emoji', { src: `/emojis/${id}`, alt: `:${name}:`, draggable: 'false' });

/** A link to one of the stand-in's channels or messages is followed within the page. */
export function link(url, children, context, selector = 'a') {
  const follow = (event) => {
    const place = linked(url);
    if (!place) return;
    event.preventDefault();
    context.open(place.channel, place.message);
  };
  return h(selector, { href: url, title: url, target: '_blank', rel: 'noreferrer noopener', onclick: follow }, children);
}

function mention(text, onclick) {
  return onclick ? h('button.mention', { type: 'button', onclick }, text) : h('span.mention', null, h('bdi', null, text));
}

/** As on Discord, a bare link to a channel or a message is drawn as a chip. */
function bareLink(url, context) {
  const place = linked(url);
  if (!place) return link(url, url, context);
  return mention(`#${world.channels.get(place.channel).name}${place.message ? ' › 💬' : ''}`, () => context.open(place.channel, place.message));
}

function spoiler(children) {
  const reveal = (event) => {
    if (event.type === 'keydown' && event.key !== 'Enter' && event.key !== ' ') return;
    element.classList.add('revealed');
    for (const name of ['role', 'aria-label']) element.removeAttribute(name);
  };
  const element = h('span.spoiler', { role: 'button', tabindex: 0, 'aria-label': 'Spoiler', onclick: reveal, onkeydown: reveal }, h('span', null, children));
  return element;
}

function list(source, context) {
  const lines = source.replace(/\n$/, '').split('\n').map((line) => /^( *)(?:[-*]|(\d+)\.) +(.*)/.exec(line));
  const open = [];
  for (const [, indent, number, text] of lines) {
    while (open.length > 1 && indent.length < open.at(-1).indent) open.pop();
    if (!open.length || indent.length > open.at(-1).indent) {
      const element = number ? h('ol', { start: number }) : h('ul');
      open.at(-1)?.element.lastChild.append(element);
      open.push({ element, indent: indent.length });
    }
    open.at(-1).element.append(h('li', null, inline(text, context)));
  }
  return open[0].element;
}

// A rule is a sticky pattern and what to make of its match. These apply only at the start of a line.
const blockRules = [
  [/>>> ([^]*)/y, (m, c) => !c.quoted && h('blockquote', null, parse(m[1], { ...c, quoted: true }))],
  [/(?:> .*(?:\n|$))+/y, (m, c) => !c.quoted && h('blockquote', null, parse(m[0].replace(/^> /gm, ''), { ...c, quoted: true }))],
  [/(#{1,3}) +(\S.*)\n*/y, (m, c) => h(`h${m[1].length + 2}`, null, inline(m[2], c))],
  [/-# +(\S.*)\n?/y, (m, c) => h('small', null, inline(m[1], c))],
  [/(?: *(?:[-*]|\d{1,9}\.) +\S.*(?:\n|$))+/y, (m, c) => list(m[0], c)],
];

const wrap = (tag) => (m, c) => h(tag, null, inline(m[1], c));

const inlineRules = [
  [/\\([^\p{L}\p{N}\s])/uy, (m) => m[1]],
  [/```(?:[\w+#.-]+\n)?\n*([^]+?)\n*```\n?/y, (m) => h('pre', { tabindex: -1 }, m[1])],
  [/(``?)([^]*?[^`])\1(?!`)/y, (m) => h('code', null, m[2])],
  [/\|\|([^]+?)\|\|/y, (m, c) => spoiler(inline(m[1], c))],
  [/\*\*((?:\\[^]|[^\\])+?)\*\*(?!\*)/y, wrap('strong')],
  [/__((?:\\[^]|[^\\])+?)__(?!_)/y, wrap('u')],
  [/\*(?=\S)((?:\*\*|\\[^]|[^\\*])+?)(?<!\s)\*(?!\*)/y, wrap('em')],
  [/(?<!\w)_((?:__|\\[^]|[^\\_])+?)_(?!\w)/y, wrap('em')],
  [/~~((?:\\[^]|[^\\])+?)~~/y, wrap('s')],
  [/<@!?(\d+)>/y, (m, c) => mention(c.unknown?.includes(m[1]) && m[1] !== c.person ? '@unknown-user' : `@${nameOf(m[1], c.channel)}`)],
  [/<@&(\d+)>/y, (m, c) => mention(`@${c.channel.guild?.roles.find((r) => r.id === m[1])?.name ?? 'unknown-role'}`)],
  [/@everyone|@here/y, (m) => mention(m[0])],
  [/<#(\d+)>/y, (m, c) => world.channels.has(m[1]) ? mention(`#${world.channels.get(m[1]).name}`, () => c.open(m[1])) : mention('#unknown')],
  [/<(\/[-_'\p{L}\p{N} ]+):\d+>/uy, (m, c) => mention(m[1], () => c.compose(`${m[1]} `))],
  [/<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y, (m) => h('span.stamp', null, timestamp(new Date(m[1] * 1000), m[2]))],
  [/<a?:(\w+):(\d+)>/y, (m) => customEmoji(m[1], m[2])],
  [/\[((?:\\.|[^\\[\]\n])+)\]\(<?(https?:\/\/[^\s<>)]+)>?\)/y, (m, c) => link(m[2], inline(m[1], c), c)],
  [/<(https?:\/\/[^\s>]+)>/y, (m, c) => bareLink(m[1], c)],
  [/https?:\/\/[^\s<]*[^\s<.,:;"')\]]/y, (m, c) => bareLink(m[0], c)],
  [new RegExp(emoji, 'vy'), (m) => h('span.emoji', null, m[0])],
];

const allRules = [...blockRules, ...inlineRules];

function scan(text, context, lineRules) {
  const nodes = [];
  for (let at = 0; at < text.length;) {
    let node = String.fromCodePoint(text.codePointAt(at));
    let length = node.length;
    for (const [pattern, make] of at === 0 || text[at - 1] === '\n' ? lineRules : inlineRules) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      const made = match && make(match, context);
      if (made) {
        [node, length] = [made, match[0].length];
        break;
      }
    }
    if (typeof node === 'string' && typeof nodes.at(-1) === 'string') nodes[nodes.length - 1] += node;
    else nodes.push(node);
    at += length;
  }
  return nodes;
}

const inline = (text, context) => scan(text, context, inlineRules);
const parse = (text, context) => scan(text, context, allRules);

/**
 * Draws text. For mentions, the context has the channel, the reader, open(channel, message), compose(text) and the unknown users:
 * those whose data the message does not carry, and whom a real client shows by name only if it has met them.
 */
export function markdown(text, context) {
  return h(onlyEmoji.test(text) ? '.markdown.jumbo' : '.markdown', null, parse(text, context));
}
