// The list of servers, and the channels of the active pane's server.
import { badge, h, icon, iconButton, refill } from './dom.js';
import { avatar, channelIcon, channelType, humans, isFresh, unread, world } from './world.js';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const root = document.documentElement;
if (localStorage.getItem('theme')) root.dataset.theme = localStorage.getItem('theme');

function switchTheme() {
  const dark = root.dataset.theme ? root.dataset.theme === 'dark' : prefersDark.matches;
  root.dataset.theme = dark ? 'light' : 'dark';
  localStorage.setItem('theme', root.dataset.theme);
}

function rail(app) {
  const pane = app.active;
  const { person } = pane.seat;
  const server = (name, guild, face, channel) => h(`button.server${guild?.channels.some(isFresh) ? '.fresh' : ''}`, {
    type: 'button', title: name, 'aria-label': name, 'data-key': name, 'aria-current': pane.channel.guild === guild,
    style: { '--hue': guild ? [158, 24, 205][world.guilds.indexOf(guild) % 3] : 250 },
    onclick: () => app.move(pane, { channel }),
  }, face, badge(unread(person, (c) => c.guild === guild)));
  const initials = (name) => name.split(/\s+/).slice(0, 2).map((word) => [...word][0]).join('');
  return [
    server('Direct messages', undefined, icon('at'), world.people.get(pane.picked).dm),
    h('hr'),
    world.guilds.filter((g) => g.channels.length).map((g) => server(g.name, g, initials(g.name), g.channels[0].id)),
    iconButton('theme', 'Switch between light and dark', switchTheme),
  ];
}

function channelList(app) {
  const pane = app.active;
  const { guild } = pane.channel;
  const kinds = (channel) => (channel.parent_id ? '.nested' : '') + (isFresh(channel) ? '.fresh' : '');
  const entry = (channel, mark, name, person = pane.seat.person) => h(`button.channel${kinds(channel)}`, {
    type: 'button', 'data-key': channel.id, 'aria-current': channel === pane.channel,
    onclick: () => {
      app.move(pane, { channel: channel.id, person: channel.owner });
      app.showDrawer(false);
    },
  }, mark, h('bdi.label', null, name), badge(unread(person, (c) => c === channel)));

  if (!guild) {
    return [
      h('h3', null, `${world.people.get(world.bot).name} and…`), humans().map((p) => entry(world.channels.get(p.dm), avatar(p.id), p.name, p.id)),
      world.conversations.length > 0 && h('h3', null, 'Without the bot'), world.conversations.map((c) => entry(c, channelIcon(c), c.name)),
    ];
  }
  const listed = (thread) => !thread.thread_metadata?.archived || thread === pane.channel;
  const family = (c) => [
    c.type === channelType.forum ? h('.channel', null, channelIcon(c), c.name) : entry(c, channelIcon(c), c.name),
    guild.channels.filter((thread) => thread.parent_id === c.id && listed(thread)).map((thread) => entry(thread, channelIcon(thread), thread.name)),
  ];
  return [['Text channels', channelType.text], ['Forums', channelType.forum], ['Voice chat', channelType.voice]].map(([title, type]) => {
    const channels = guild.channels.filter((c) => c.type === type);
    return channels.length > 0 && [h('h3', null, title), channels.map(family)];
  });
}

export function drawSidebar(app, online) {
  refill(document.getElementById('rail'), rail(app));
  refill(document.getElementById('sidebar'),
    h('header.bar', null, h('h2', null, h('bdi', null, app.active.channel.guild?.name ?? 'Direct messages'))),
    h('.channels', null, channelList(app)),
    h('footer', null,
      h(online ? '.presence.online' : '.presence', null, avatar(world.bot)),
      h('span.text', null, h('b', null, 'Parlor playground'), h('small', null, 'A local stand-in, not Discord'))));
}
