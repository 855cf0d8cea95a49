// The servers, channels and people, as the stand-in last described them.
import { h, icon } from './dom.js';

export const channelType = { text: 0, dm: 1, voice: 2, group: 3, thread: 11, privateThread: 12, forum: 15 };

export const world = { bot: '', ready: false, guilds: [], conversations: [], people: new Map(), channels: new Map(), pings: {}, latest: {}, locales: [] };

const hues = [18, 168, 328, 208, 42, 132, 272];
let layout = '';

/** Takes in a description, and says whether the servers or people changed. */
export function learn({ bot, ready, guilds, conversations, people, pings, latest, locales }) {
  Object.assign(world, { bot, ready, pings, latest, locales });
  const before = layout;
  layout = JSON.stringify([guilds, conversations, people]);
  if (layout === before) return false;
  world.guilds = guilds;
  world.people = new Map(people.map((p, i) => [p.id, { ...p, hue: hues.at((i - 1) % hues.length) }]));
  world.channels = new Map(guilds.flatMap((guild) => guild.channels.map((c) => [c.id, Object.assign(c, { guild })])));
  for (const p of people.filter((p) => p.dm)) {
    world.channels.set(p.dm, { id: p.dm, type: channelType.dm, name: world.people.get(bot).name, owner: p.id });
  }
  world.conversations = conversations.map((c) => ({ ...c, name: c.name || c.people.map((id) => world.people.get(id).name).join(' and ') }));
  for (const c of world.conversations) world.channels.set(c.id, c);
  return true;
}

/** Says whether the visitor can play as someone. */
export const playable = (person) => !person.bot && !person.simulated;

export const humans = () => [...world.people.values()].filter(playable);

export const hasCrowd = () => [...world.people.values()].some((p) => p.simulated);

/** Gives the channel and the message that a link to Discord leads to, if the channel is one of ours. */
export function linked(url) {
  const [, channel, message] = /^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)(?:\/(\d+))?$/.exec(url) ?? [];
  return world.channels.has(channel) && { channel, message };
}

/** Who is in a channel, bots included. */
export function present(channel) {
  const ids = channel.people ?? [channel.owner, world.bot];
  return [...world.people.values()].filter((p) => channel.guild ? channel.guild.members[p.id] : ids.includes(p.id));
}

export function nameOf(id, channel) {
  return channel.guild?.members[id]?.nick || world.people.get(id)?.name || 'unknown-user';
}

export function avatar(id) {
  if (id === world.bot) return h('img.avatar', { src: '/web/logo.svg', alt: '' });
  const person = world.people.get(id);
  return h('span.avatar', { style: { '--hue': person.hue }, 'aria-hidden': true, 'data-initial': [...person.name][0] });
}

export function channelIcon(channel) {
  const names = {
    [channelType.dm]: 'at', [channelType.group]: 'at', [channelType.voice]: 'voice', [channelType.thread]: 'thread', [channelType.privateThread]: 'thread',
    [channelType.forum]: 'forum',
  };
  return icon(names[channel.type] ?? 'hash');
}

/** What a user, role or channel option or menu offers, as {value, label, mark, description}. */
export function entities(kinds, { channel, person }, channelTypes) {
  const rank = (p) => p.simulated ? 3 : p.id === person ? 2 : Number(p.bot); // one seldom picks oneself
  const guild = channel.guild ?? { roles: [], channels: [] };
  const lists = {
    user: () => present(channel).sort((a, b) => rank(a) - rank(b))
      .map((p) => ({ value: p.id, label: p.name, mark: () => avatar(p.id), description: p.bot ? 'Bot' : p.simulated ? 'Simulated' : '' })),
    role: () => guild.roles.map((r) => ({ value: r.id, label: r.name, mark: () => icon('at') })),
    channel: () => guild.channels.filter((c) => !channelTypes?.length || channelTypes.includes(c.type))
      .map((c) => ({ value: c.id, label: c.name, mark: () => channelIcon(c) })),
  };
  return kinds.flatMap((kind) => lists[kind]());
}

const read = new Set(JSON.parse(sessionStorage.getItem('read') ?? '[]'));

/** Counts a person's unread pings in the channels that a test accepts. */
export function unread(person, within = () => true) {
  return (world.pings[person] ?? []).filter((ping) => {
    const channel = world.channels.get(ping.channel);
    return channel && within(channel) && !read.has(person + ping.message);
  }).length;
}

/** Says whether a channel has a message that no pane has shown. */
export const isFresh = (channel) => channel.id in world.latest && !read.has(world.latest[channel.id]);

export function markRead(person, channel) {
  if (channel in world.latest) read.add(world.latest[channel]);
  for (const ping of world.pings[person] ?? []) {
    if (ping.channel === channel) read.add(person + ping.message);
  }
  sessionStorage.setItem('read', JSON.stringify([...read].slice(-1000)));
}
