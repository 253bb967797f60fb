// Making elements, and changing the page without replacing what is already on it.

export const $ = (id) => document.getElementById(id);

const isGiven = (value) => value !== false && value !== null && value !== undefined;

// Strings become text nodes, so a name is never read as HTML.
export function el(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (isGiven(value)) node.setAttribute(name, [value].flat().filter(isGiven).join(" "));
  }
  node.append(...children.filter(isGiven));
  return node;
}

// Gives `parent` these children, but keeps each old one that has the same id, or the same tag and
// place. A button that was replaced between press and release would lose the click, and the focus.
export function fill(parent, ...children) {
  const keyOf = (node, place) => node.id || `${node.nodeName} ${place}`;
  const old = new Map([...parent.childNodes].map((node, place) => [keyOf(node, place), node]));
  const nodes = children.filter(isGiven).map((node, place) => reuse(old.get(keyOf(node, place)), node));
  for (const node of old.values()) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, place) => {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
  });
}

function reuse(old, node) {
  if (old?.isEqualNode(node)) return old;
  if (old?.nodeName !== node.nodeName || node instanceof Text) return node;
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) old.setAttribute(name, value);
  fill(old, ...node.childNodes);
  return old;
}

// An open dialog covers the rest of the page, so the notice then goes inside it.
export function notify(message) {
  (document.querySelector("dialog[open]") ?? document.body).append($("notice"));
  $("notice").textContent = message;
}
