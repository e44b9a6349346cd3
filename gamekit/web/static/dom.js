// Pages are described as trees and patched into place, so focus, scrolling and animations survive
// a redraw. Strings only ever become text nodes or attribute values: nothing is parsed as markup.

const SVG = "http://www.w3.org/2000/svg";
const drawn = new WeakMap();

/** `h("button.big", {onclick}, "Start")`. Children that are false, null or "" are left out. */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { key, ...rest } = props ?? {};
  const more = [rest.class].flat().filter(Boolean);
  rest.class = [...classes, ...more].join(" ") || null;
  return { tag: tag || "div", key: key ?? selector, props: rest, children };
}

export function render(parent, ...children) {
  const wanted = children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (typeof child === "object" ? child : { tag: "", key: "", text: `${child}` }));
  const spare = new Map();
  for (const node of parent.childNodes) {
    const id = identity(drawn.get(node) ?? {});
    if (!spare.has(id)) spare.set(id, []);
    spare.get(id).push(node);
  }
  const nodes = wanted.map((child) => spare.get(identity(child))?.shift() ?? create(parent, child));
  for (const unused of spare.values()) for (const node of unused) node.remove();
  let next = parent.firstChild;
  nodes.forEach((node, n) => {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    update(node, wanted[n]);
  });
}

const identity = (child) => `${child.tag} ${child.key}`;

function create(parent, child) {
  if (!child.tag) return document.createTextNode("");
  const isSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

function update(node, child) {
  const old = drawn.get(node)?.props ?? {};
  drawn.set(node, child);
  if (!child.tag) {
    if (node.data !== child.text) node.data = child.text;
    return;
  }
  // Children come first, since a select can take a value only once it has its options.
  render(node, child.children);
  for (const name of Object.keys({ ...old, ...child.props })) {
    const value = child.props[name];
    // A handler that happened to return false would cancel its event.
    if (name.startsWith("on")) node[name] = value ? (event) => void value(event) : null;
    else if (name === "style") setStyle(node, old.style ?? {}, value ?? {});
    else if (name === "checked") node.checked = Boolean(value);
    else if (name === "modal") node.open || node.showModal();
    else if (name === "value") setValue(node, old.value, value);
    else if (value === old[name]) continue;
    else if (value === false || value == null) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }
}

/** A change that did not take is put back, except under the hands of someone who is typing. */
function setValue(node, old, value) {
  const isTyping = node.tagName === "INPUT" && node === document.activeElement;
  const isStale = node.value !== `${value ?? ""}` && !isTyping;
  if (value !== old || isStale) node.value = value ?? "";
}

function setStyle(node, old, style) {
  for (const name of Object.keys({ ...old, ...style })) {
    if (style[name] !== old[name]) node.style.setProperty(name, style[name] ?? null);
  }
}

export function dialog(title, close, ...content) {
  const onclick = (event) => event.target === event.currentTarget && close();
  return h(
    "dialog",
    // After Escape, `close` comes so late that it could shut the next dialog. `cancel` comes at once.
    { key: title, modal: true, "aria-label": title, oncancel: close, onclose: close, onclick },
    h(
      ".dialog-body",
      {},
      h(
        "header",
        {},
        h("h2", {}, title),
        h("button.quiet", { onclick: close, "aria-label": "Close" }, "✕"),
      ),
      content,
    ),
  );
}

/** `choices` are [value, label] pairs. */
export function select(label, value, choices, changed) {
  return h(
    "select",
    { "aria-label": label, value, onchange: (event) => changed(event.target.value) },
    choices.map(([each, text]) => h("option", { key: each, value: each }, text)),
  );
}

export function fileButton(label, chosen) {
  const onchange = async ({ target }) => {
    const [file] = target.files;
    if (file) await chosen(file);
    target.value = "";
  };
  return h(
    "label.button",
    {},
    label,
    h("input.unseen", { type: "file", accept: ".json,application/json", onchange }),
  );
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const words = (name) => capital(name.replaceAll("_", " ").trim());
export const joined = (names) => new Intl.ListFormat("en-GB").format(names);

/** A spec may name a thing `constructor`, which every plain object seems to have. */
export const entry = (map, name) => (map && Object.hasOwn(map, name) ? map[name] : undefined);
