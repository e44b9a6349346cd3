// The small things that every part of the table draws. `looks` is described in present/.

import { h } from "./dom.js";

const inks = new Map();

/** Style for something filled with a colour, with lettering that can be read on it. */
export function paint(fill) {
  if (!fill || !CSS.supports("color", fill)) return {};
  if (!inks.has(fill)) {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas.fillStyle = fill;
    const hex = /^#(..)(..)(..)$/.exec(canvas.fillStyle)?.slice(1) ?? ["0", "0", "0"];
    const [red, green, blue] = hex.map((part) => parseInt(part, 16));
    inks.set(fill, red * 0.3 + green * 0.59 + blue * 0.11 > 155 ? "#221f1a" : "#fff");
  }
  return { "--fill": fill, "--on-fill": inks.get(fill) };
}

/** Its mark tells players apart where colour does not. A token of nobody's is grey. */
export function token(looks, player, mark = looks.players[player].mark) {
  const style = paint(looks.players[player]?.colour ?? "dimgray");
  return h("span.token", { style, "aria-hidden": "true" }, mark);
}

/** The selector asks for the text form of a sign, not the emoji. */
export const sign = (text) => (/^[♣♦♥♠♟☠]$/u.test(text) ? `${text}\ufe0e` : text);

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function die({ face, sides }, key) {
  const pips = sides <= 6 && PIPS[face];
  const label = face === null ? "a hidden die" : `a die showing ${face}`;
  return h(
    "span.die",
    { key, role: "img", "aria-label": label, class: face === null && "hidden" },
    pips
      ? pips.map((n) =>
          h("i", { style: { "grid-area": `${1 + Math.floor(n / 3)} / ${1 + (n % 3)}` } }),
        )
      : h("b", {}, face ?? "?"),
  );
}
