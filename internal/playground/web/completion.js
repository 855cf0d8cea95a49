// What the command picker offers for a line that is partly typed. The stand-in
// reads the finished line itself, by the same rule: a value runs up to the next
// option's label.
import { entities } from './world.js';

const entityKinds = { 6: ['user'], 7: ['channel'], 8: ['role'], 9: ['user', 'role'] };
const booleanType = 5;

/** Lists what can be run, with each subcommand as a command of its own. */
export function flatten(commands, prefix = '') {
  return commands.flatMap(({ name, description, options = [] }) => options[0]?.type <= 2
    ? flatten(options, `${prefix}${name} `)
    : [{ name: prefix + name, description, options }]);
}

/** Finds the line's command, and each option's label with its place in the line. */
export function dissect(line, commands) {
  const command = commands.find((c) => line.toLowerCase().startsWith(`/${c.name} `));
  const labels = [...line.matchAll(/(?<=\s)([^\s:]+):/g)].map((match) => ({
    option: command?.options.find((o) => o.name === match[1].toLowerCase()),
    start: match.index,
    end: match.index + match[0].length,
  })).filter((label) => label.option);
  return { command, labels };
}

/** Keeps the items that hold the typed text, those that start with it first. */
function matching(items, typed) {
  const rank = (item) => Math.min(...[item.label, item.insert].map((text) => {
    const at = text.replace(/^\//, '').toLowerCase().indexOf(typed.toLowerCase());
    return at < 0 ? 2 : Math.sign(at);
  }));
  return items.filter((item) => rank(item) < 2).sort((a, b) => rank(a) - rank(b));
}

/** The values of an option that takes only certain ones. */
function fixedValues(option, place) {
  if (option.choices) return option.choices.map((c) => ({ label: c.name, insert: String(c.value) }));
  if (option.type === booleanType) return ['True', 'False'].map((label) => ({ label, insert: label }));
  return entityKinds[option.type] && entities(entityKinds[option.type], place, option.channel_types).map((e) => ({ ...e, insert: e.label }));
}

function completeName(line, commands) {
  const typed = line.slice(1).toLowerCase();
  const all = commands.map((c) => ({ label: `/${c.name}`, insert: `/${c.name}`, description: c.description, hints: c.options }));
  const items = matching(all, typed).map((item) => ({ ...item, line: `${item.insert} ` }));
  return { title: 'Commands', items, eager: !commands.some((c) => c.name === typed) };
}

/**
 * Returns {title, note, items, eager, ask}. Accepting an item makes its `line` the whole line. With
 * `eager`, Enter accepts the first item instead of sending. With `ask`, the bot has more to offer.
 */
export function complete(line, commands, place) {
  if (!line.startsWith('/')) return { items: [] };
  const { command, labels } = dissect(line, commands);
  if (!command) return completeName(line, commands);

  const unused = command.options.filter((o) => !labels.some((label) => label.option === o));
  const word = /\S*$/.exec(line)[0];
  const optionItems = unused.filter((o) => o.name.startsWith(word.toLowerCase())).map((o) => ({
    label: o.name, description: o.description, required: o.required, line: `${line.slice(0, line.length - word.length)}${o.name}:`,
  }));
  const offerOptions = { title: `/${command.name}`, note: command.description, items: optionItems };

  const afterName = command.name.length + 2;
  const { option, end } = labels.at(-1) ?? { option: command.options.find((o) => o.required), end: afterName };
  if (!option) return { ...offerOptions, eager: word !== '' };

  const typed = line.slice(end).trimStart().toLowerCase();
  const stem = labels.length ? line.slice(0, end) : `${line.slice(0, afterName)}${option.name}:`;
  const withValue = (item) => ({ ...item, line: `${stem}${item.insert} ` });
  const offerValues = { title: option.name, note: option.description };
  const values = fixedValues(option, place);
  if (values) {
    const name = typed.replace(/^[@#]/, '');
    const items = matching(values, name).map(withValue);
    const exact = values.some((v) => [v.label, v.insert].some((text) => text.toLowerCase() === name));
    return items.length && !typed.endsWith(' ') ? { ...offerValues, items, eager: !exact } : { ...offerOptions, eager: word !== '' };
  }
  const others = typed.includes(' ') ? optionItems.filter((item) => item.label !== option.name) : [];
  if (others.length || typed.endsWith(' ')) return { ...offerOptions, items: others };
  const ask = option.autocomplete && {
    focused: option.name,
    items: (choices) => choices.map((c) => withValue({ label: c.name, insert: c.value })),
  };
  return { ...offerValues, items: [], ask };
}
