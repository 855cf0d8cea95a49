// Everything on the page is built by h, which takes strings only as text.

/** h('button.primary', {onclick}, 'Go') makes an element. Falsy children are left out. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag || 'div');
  if (classes.length) element.className = classes.join(' ');
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === undefined || value === null) continue;
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (name === 'style') for (const entry of Object.entries(value)) element.style.setProperty(...entry);
    else if (name.startsWith('aria-')) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? '' : value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** Replaces the children, and hands the focus on to the new element with the same data-key. */
export function refill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...children.flat(Infinity).filter(Boolean));
  if (!key) return;
  const successor = parent.querySelector(`[data-key="${CSS.escape(key)}"]:enabled`) ?? parent.querySelector('[data-key]:enabled');
  successor?.focus({ preventScroll: true });
}

const strokes = {
  hash: 'M10 4 8 20M16 4l-2 16M5 9h15M4 15h15',
  thread: 'M5 5h14v10h-8l-4 4v-4H5z',
  forum: 'M4 4h12v8H9l-3 3v-3H4zM19 9h1v8h-2v3l-3-3h-4v-2',
  voice: 'M4 10v4h3l5 4V6l-5 4zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12',
  at: 'M16 12a4 4 0 1 0-8 0 4 4 0 0 0 8 0v1.5a2.5 2.5 0 0 0 5 0V12a9 9 0 1 0-4 7.5',
  menu: 'M4 7h16M4 12h16M4 17h16',
  split: 'M4 5h16v14H4zM12 5v14',
  close: 'M6 6l12 12M18 6 6 18',
  send: 'M12 19V5M6 11l6-6 6 6',
  slash: 'M15 5 9 19',
  down: 'm6 9 6 6 6-6',
  check: 'm5 12 5 5 9-10',
  eye: 'M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zM15 12a3 3 0 1 0-6 0 3 3 0 0 0 6 0',
  alert: 'M21 12a9 9 0 1 0-18 0 9 9 0 0 0 18 0M12 7.5v5M12 16v.5',
  file: 'M6 3h8l5 5v13H6zM14 3v5h5M12.5 11v6M10 15l2.5 2.5L15 15',
  link: 'M14 5h5v5M19 5l-8 8M17 14v5H5V7h5',
  trash: 'M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13',
  flask: 'M9 4h6M10 4v6l-5 8.5a1 1 0 0 0 1 1.5h12a1 1 0 0 0 1-1.5L14 10V4M7.5 15h9',
  theme: 'M20 14.5A8 8 0 1 1 9.5 4 6.5 6.5 0 0 0 20 14.5z',
};

export function icon(name) {
  const make = (tag) => document.createElementNS('http://www.w3.org/2000/svg', tag);
  const svg = make('svg');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('class', 'icon');
  svg.setAttribute('aria-hidden', 'true');
  svg.appendChild(make('path')).setAttribute('d', strokes[name]);
  return svg;
}

export function iconButton(name, label, onclick) {
  return h(`button.icon-button.${name}`, { type: 'button', title: label, 'aria-label': label, 'data-key': name, onclick }, icon(name));
}

export function badge(count) {
  return count > 0 && h('span.badge', { role: 'img', 'aria-label': count === 1 ? '1 ping' : `${count} pings` }, String(count));
}
