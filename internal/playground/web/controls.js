// A message's buttons and menus, and the forms that they open.
import { h, icon, iconButton } from './dom.js';
import { customEmoji, link } from './markdown.js';
import { avatar, entities, world } from './world.js';

const buttonStyles = [null, 'primary', 'secondary', 'success', 'danger', 'secondary'];
const entityKinds = { 5: ['user'], 6: ['role'], 7: ['user', 'role'], 8: ['channel'] };

const emojiOf = (emoji) => emoji && (emoji.id ? customEmoji(emoji.name, emoji.id) : h('span.emoji', null, emoji.name));

/** Draws the row m.rows[r]. */
export function controlRow(m, r, context) {
  return h('.row', null, m.rows[r].components.map((control, c) => {
    const element = control.type === 2 ? button(m, control, context) : menu(m, control, context);
    element.dataset.key = `${r}.${c}`;
    if (control.type === 2 && !control.emoji && !/[^\s\u200b]/.test(control.label)) {
      element.setAttribute('aria-label', `Blank, row ${r + 1}, column ${c + 1}`);
    }
    return element;
  }));
}

/** Sends a click or a pick, and says whether the bot answered. */
async function use(element, m, control, context, values) {
  if (element.ariaBusy === 'true') return false;
  element.ariaBusy = 'true';
  context.complain(m.id, '');
  const result = await context.act({ kind: 'use', message: m.id, control, values });
  element.ariaBusy = null;
  context.complain(m.id, result.failed ? 'This interaction failed' : result.error);
  return !result.failed && !result.error;
}

function button(m, control, context) {
  const selector = `.control.${buttonStyles[control.style]}`;
  const face = [emojiOf(control.emoji), control.label && h('span.label', null, control.label)];
  if (control.url && !control.disabled) {
    return link(control.url, [face, icon('link')], context, `a${selector}`);
  }
  const element = h(`button${selector}`, { type: 'button', disabled: control.disabled, onclick: () => use(element, m, control, context) }, face);
  return element;
}

function menuItems(control, context) {
  if (control.options) return control.options.map((o) => ({ ...o, mark: () => emojiOf(o.emoji) }));
  return entities(entityKinds[control.type], context, control.channel_types)
    .map((item) => ({ ...item, default: control.default_values?.some((d) => d.id === item.value) }));
}

/** As on Discord, a menu shows a pick until its message is edited, and picking what it shows sends nothing. */
function menu(m, control, context) {
  const items = menuItems(control, context);
  const placeholder = control.placeholder || 'Make a selection';
  let shown;
  const show = (values) => {
    shown = values;
    for (const item of items) item.default = values.includes(item.value);
    const chosen = items.filter((item) => item.default).map((item) => h('span.chosen', null, item.mark(), item.label));
    element.replaceChildren(chosen.length ? h('span.label', null, chosen) : h('span.label.placeholder', null, placeholder), icon('down'));
  };
  const pick = async (values) => {
    const before = shown;
    if (element.ariaBusy === 'true' || values.length === before.length && values.every((value) => before.includes(value))) return;
    show(values);
    if (!await use(element, m, control, context, values)) show(before);
  };
  const element = h('button.control.menu-button', {
    type: 'button', disabled: control.disabled, title: placeholder, 'aria-haspopup': 'listbox',
    onclick: () => openMenu(element, control, items, pick),
  });
  show(items.filter((item) => item.default).map((item) => item.value));
  return element;
}

/** Shows a dialog that removes itself on closing, or on a click beside it. */
function showDialog(dialog) {
  dialog.addEventListener('close', () => dialog.remove());
  dialog.addEventListener('mousedown', (event) => {
    if (event.target !== dialog) return;
    event.preventDefault();
    dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
}

function openMenu(anchor, control, items, send) {
  const least = control.min_values ?? 1;
  const most = control.max_values ?? 1;
  const many = most > 1 || least === 0;
  const picked = new Set(items.filter((item) => item.default).map((item) => item.value));
  const finish = (values) => {
    dialog.close();
    send(values);
  };
  const toggle = (value) => {
    if (picked.delete(value)) return refresh();
    if (most === 1) picked.clear();
    if (picked.size < most) picked.add(value);
    refresh();
  };
  const options = items.map((item) => h('button.option', {
    type: 'button', role: 'option', onclick: () => many ? toggle(item.value) : finish([item.value]),
  }, item.mark(), h('span.text', null, h('span.label', null, item.label), item.description && h('small', null, item.description)), icon('check')));
  const done = h('button.control.primary', { type: 'button', onclick: () => finish([...picked]) }, 'Done');
  const refresh = () => {
    options.forEach((option, i) => option.setAttribute('aria-selected', picked.has(items[i].value)));
    done.disabled = picked.size < least;
  };
  const onkeydown = (event) => {
    const at = options.indexOf(document.activeElement);
    const to = { ArrowDown: (at + 1) % options.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    options.at(to)?.focus();
  };
  const dialog = h('dialog.dropdown', { onkeydown, 'aria-label': anchor.title },
    h('.options', { role: 'listbox', 'aria-label': anchor.title, 'aria-multiselectable': many }, options),
    many && h('footer', null, least ? `Pick ${least} to ${most}` : `Pick up to ${most}`, done));
  refresh();
  showDialog(dialog);
  place(dialog, anchor.getBoundingClientRect());
  options[Math.max(0, items.findIndex((item) => item.default))]?.focus();
}

/** Puts a list under its button, or above it where there is more room. */
function place(dialog, box) {
  const gap = 6;
  const below = innerHeight - box.bottom;
  Object.assign(dialog.style, { left: `${box.left}px`, width: `${box.width}px` });
  const fitsBelow = below > dialog.offsetHeight + 2 * gap || below > box.top;
  dialog.style.maxHeight = `${Math.min(400, (fitsBelow ? below : box.top) - 2 * gap)}px`;
  dialog.style.top = `${fitsBelow ? box.bottom + gap : box.top - gap - dialog.offsetHeight}px`;
}

export function openForm({ form, formId }, context) {
  const fields = form.rows.map((row) => row.components[0]);
  const inputs = fields.map((field, i) => Object.assign(h(field.style === 2 ? 'textarea' : 'input', {
    required: field.required ?? true, minlength: field.min_length, maxlength: field.max_length ?? 4000,
    placeholder: field.placeholder, autocomplete: 'off', autofocus: i === 0,
  }), { value: field.value ?? '' }));
  const complaint = h('p.complaint', { role: 'alert' });
  const submit = h('button.control.primary', null, 'Submit');
  const onsubmit = async (event) => {
    event.preventDefault();
    if (submit.ariaBusy === 'true') return;
    submit.ariaBusy = 'true';
    const result = await context.act({ kind: 'submit', form: formId, values: inputs.map((input) => input.value) });
    submit.ariaBusy = null;
    complaint.textContent = result.failed ? 'Something went wrong. Try again.' : result.error ?? '';
    if (!complaint.textContent) dialog.close();
  };
  const dialog = h('dialog.form', { 'aria-label': form.title }, h('form', { onsubmit },
    h('header', null, avatar(world.bot), h('h2', null, form.title), iconButton('close', 'Close', () => dialog.close())),
    fields.map((field, i) => h('label', null, h('span', null, field.label, !inputs[i].required && h('small', null, ' optional')),
      form.rows[i].description && h('small', null, form.rows[i].description), inputs[i])),
    complaint,
    h('footer', null, h('button.control.secondary', { type: 'button', onclick: () => dialog.close() }, 'Cancel'), submit)));
  showDialog(dialog);
}
