// One message: its header, and its text, embeds, files and controls or its layout.
import { controlRow } from './controls.js';
import { h, icon, iconButton } from './dom.js';
import { markdown } from './markdown.js';
import { timestamp } from './time.js';
import { avatar, nameOf, world } from './world.js';

/** Gives the path of one of the stand-in's own files. The page loads nothing else. */
function ownFile(url) {
  return /^http:\/\/[^/]+(\/files\/.*)/.exec(url ?? '')?.[1];
}

function picture(url, description) {
  const src = ownFile(url);
  return src && h('a.picture', { href: src, target: '_blank' }, h('img', { src, alt: description || 'A picture' }));
}

function attachment(file) {
  return /^image\/(png|jpeg|gif|webp)$/.test(file.content_type) ? picture(file.url, file.description || file.filename) : download(file);
}

function download(file) {
  const size = file.size < 1024 ? `${file.size} bytes` : `${(file.size / 1024).toFixed(1)} KB`;
  return h('a.file', { href: ownFile(file.url), download: file.filename }, icon('file'), h('span', null, file.filename, h('small', null, size)));
}

const hex = (color) => `#${color.toString(16).padStart(6, '0')}`;

function embed(e, context) {
  const color = e.color ? { 'border-left-color': hex(e.color) } : null;
  const title = e.title && markdown(e.title, context);
  return h('.embed', { style: color },
    e.thumbnail && h('.thumbnail', null, picture(e.thumbnail.url)),
    e.author && h('.embed-author', null, e.author.name),
    title && h('.embed-title', null, e.url ? h('a', { href: e.url, target: '_blank', rel: 'noreferrer noopener' }, title) : title),
    e.description && markdown(e.description, context),
    e.fields && h('dl', null, e.fields.map((f) => h(f.inline ? '.inline' : '', null, h('dt', null, f.name), h('dd', null, markdown(f.value, context))))),
    e.image && picture(e.image.url),
    (e.footer || e.timestamp) && h('footer', null, e.footer?.text, e.footer && e.timestamp && ' • ', e.timestamp && timestamp(new Date(e.timestamp), 's')));
}

/** Draws a message that has the flag IS_COMPONENTS_V2. */
function layout(m, context) {
  let row = 0; // m.rows has the rows and the sections' buttons, in reading order
  const media = (item) => picture(item.media.url, item.description);
  const group = (components) => components.reduce((parts, c) => {
    if (c.type === 1 && parts.at(-1)?.className !== 'rows') parts.push(h('.rows'));
    if (c.type === 1) parts.at(-1).append(draw(c));
    else parts.push(draw(c));
    return parts;
  }, []);
  const draw = (c) => {
    switch (c.type) {
      case 1: case 2: return controlRow(m, row++, context);
      case 9: return h('.section', null, h('.texts', null, c.components.map(draw)), draw(c.accessory));
      case 10: return markdown(c.content, { ...context, unknown: m.unknown });
      case 11: return h('.thumbnail', null, media(c));
      case 12: return h(c.items.length > 1 ? '.gallery.mosaic' : '.gallery', null, c.items.map(media));
      case 13: return download(m.files.find((f) => f.url === c.file.url));
      case 14: return h(`hr${c.spacing === 2 ? '.wide' : ''}${c.divider === false ? '.blank' : ''}`);
      default: return h('.container', { style: c.accent_color == null ? null : { '--bar': hex(c.accent_color) } }, group(c.components));
    }
  };
  return group(m.layout);
}

function plain(m, context) {
  const embedded = new Set(m.embeds?.flatMap((e) => [e.image?.url, e.thumbnail?.url]));
  return [
    m.content && markdown(m.content, { ...context, unknown: m.unknown }),
    m.files?.filter((f) => !embedded.has(f.url)).map(attachment),
    m.embeds?.map((e) => embed(e, context)),
    m.rows && h('.rows', null, m.rows.map((_, r) => controlRow(m, r, context))),
  ];
}

/** The line above a message that says what it answers. */
function origin(m, context) {
  if (m.command) {
    return h('.origin', null, avatar(m.user), h('b', null, h('bdi', null, nameOf(m.user, context.channel))), 'used',
      h('button.mention', { type: 'button', onclick: () => context.compose(`/${m.command} `) }, `/${m.command}`));
  }
  const source = context.messages.get(m.replyTo);
  if (!source) return null;
  const firstLine = source.content.split('\n')[0].replace(/^(#+|-#|>+) /, '');
  return h('.origin', null, avatar(source.author), h('b', null, nameOf(source.author, context.channel)),
    markdown(firstLine, { ...context, unknown: source.unknown }));
}

export function messageParts(m, context) {
  const author = world.people.get(m.author);
  const thread = m.id !== context.channel.id && world.channels.get(m.id); // a thread has its starter's id
  const remove = () => context.act({ kind: 'delete', message: m.id });
  return [
    origin(m, context),
    avatar(m.author),
    h('.body', null,
      h('header', null,
        h('bdi.author', null, nameOf(m.author, context.channel)), author.bot && h('span.tag', null, 'BOT'),
        timestamp(new Date(m.created), 't'), m.edits > 0 && h('span.edited', null, 'edited')),
      m.thinking && h('.thinking', null, h('span.dots', null, h('i'), h('i'), h('i')), `${author.name} is thinking…`),
      m.layout ? layout(m, context) : plain(m, context),
      thread && h('button.thread-link', { type: 'button', onclick: () => context.open(thread.id) }, icon('thread'), h('bdi.label', null, thread.name)),
      m.private && h('.private-note', null, icon('eye'), 'Only you can see this •',
        h('button.dismiss', { type: 'button', onclick: remove }, 'Dismiss message'))),
    !m.private && iconButton('trash', 'Delete message', remove),
  ];
}
