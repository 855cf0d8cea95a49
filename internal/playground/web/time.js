// Discord's timestamps, in the viewer's zone and by the stand-in's clock.
import { h } from './dom.js';

let skew = 0;

export function setClock(now) {
  skew = now - Date.now();
}

export const now = () => Date.now() + skew;

const styles = {
  t: { timeStyle: 'short' },
  T: { timeStyle: 'medium' },
  d: { dateStyle: 'short' },
  D: { dateStyle: 'long' },
  f: { dateStyle: 'long', timeStyle: 'short' },
  F: { dateStyle: 'full', timeStyle: 'short' },
  s: { dateStyle: 'short', timeStyle: 'short' },
  S: { dateStyle: 'short', timeStyle: 'medium' },
};

// Each unit, its length in seconds, and how many of it make the next unit read better.
const units = [['second', 1, 60], ['minute', 60, 60], ['hour', 3600, 24], ['day', 86400, 30], ['month', 2629800, 12], ['year', 31557600, Infinity]];
const relativeFormat = new Intl.RelativeTimeFormat('en');

function relative(date) {
  const seconds = (date - now()) / 1000;
  const [unit, length] = units.find(([, length, limit]) => Math.round(Math.abs(seconds) / length) < limit);
  return relativeFormat.format(Math.round(seconds / length), unit);
}

export function timestamp(date, style = 'f') {
  const attributes = { datetime: date.toISOString(), title: date.toLocaleString(undefined, styles.F) };
  return style === 'R' ? h('time.relative', { ...attributes, 'aria-live': 'off' }, relative(date)) : h('time', attributes, date.toLocaleString(undefined, styles[style]));
}

setInterval(() => {
  for (const element of document.querySelectorAll('time.relative')) {
    const text = relative(new Date(element.dateTime));
    if (text !== element.textContent) element.textContent = text;
  }
}, 1000);
