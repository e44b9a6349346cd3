// "How to play": the rule sheet, which present/ gives as data.

import { h } from "./dom.js";
import { paint } from "./look.js";

export function rulesButton(table) {
  const onclick = () => table.show({ title: "How to play", content: () => sheet(table.rules) });
  return h(
    "button.quiet.help",
    { onclick, "aria-label": "How to play" },
    h("span.long", {}, "How to play"),
    h("span.short", {}, "?"),
  );
}

function sheet({ title, players, sections }) {
  return [
    h("p.note", {}, `${title} · ${players}`),
    sections.map(({ heading, paragraphs, entries }) =>
      h(
        "section.rules",
        {},
        h("h3", {}, heading),
        paragraphs.map((text) => h("p", {}, text)),
        list(entries),
      ),
    ),
  ];
}

function list(entries) {
  const item = ({ name, note, text, colour, variants }) =>
    h(
      "li",
      { style: paint(colour) },
      h("b", {}, name),
      note && [" ", h("small", {}, note)],
      text && h("p", {}, text),
      list(variants),
    );
  return entries.length > 0 && h("ul", {}, entries.map(item));
}
