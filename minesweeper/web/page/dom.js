// Making elements. Text is only ever added as text, so nothing in a file can become markup.

export const byId = (id) => document.getElementById(id);

/** `onclick` and its like are listeners. Attributes and children that are false or null are left out. */
export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svgElement(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label, onclick, attributes = {}) {
  return element("button", { type: "button", onclick, ...attributes }, label);
}

/** Replaces the children. A control with a `data-key` hands the focus to its successor. */
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...children.flat().filter(Boolean));
  if (key) parent.querySelector(`[data-key="${key}"]`)?.focus({ preventScroll: true });
}

/** Whether the event is meant for a field or a dialog, and so is no shortcut. */
export function isTyping({ target, key, ctrlKey, metaKey }) {
  const isPlainKey = key && !ctrlKey && !metaKey;
  return Boolean(target.closest?.(`dialog, input[type=number]${isPlainKey ? ", select" : ""}`));
}

/** Some keyboards need AltGr or Option for a sign such as # or [, which is then no shortcut. */
export function isShortcut({ key, ctrlKey, metaKey, altKey }) {
  return metaKey || (altKey ? !/^[^\w\s]$/.test(key) : ctrlKey);
}

export function download(file) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const NUMBERS = new Intl.NumberFormat("en"); // made once, as that is slow

export const counted = (count, noun) => `${NUMBERS.format(count)} ${noun}${count === 1 ? "" : "s"}`;

export const capital = (text) => text[0].toUpperCase() + text.slice(1);

export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value !== null) node.setAttribute(name, value);
  }
  fill(node, ...children);
  return node;
}
