// Counters, as meters, numbers and badges.

import { capital, h } from "./dom.js";
import { die, sign, token } from "./look.js";

/** Without those that have nothing to say, or that a mover on the board says already. */
export const telling = (all) => all.filter((each) => !each.is_empty && each.kind !== "place");

export const counters = (table, all) => telling(all).map((each) => counter(table, each));

export const shortText = (each) => each.symbol || (each.kind === "flag" ? each.label : each.text);

function counter(table, { id, name, label, kind, text, symbol, colour, player, share, dice }) {
  const props = { key: name, "data-field": name };
  if (kind === "flag") return h(".badge", props, capital(label));
  const change = table.playback.changes.get(id);
  return h(
    ".counter",
    { ...props, class: { meter: "metered", words: "wordy", owner: "wordy" }[kind] },
    kind === "meter" && gauge(share),
    h(
      "b",
      {},
      player !== null && token(table.looks, player),
      symbol && h("span.sign", { style: { color: colour } }, sign(symbol)),
      dice.length > 0 ? h("span.dice", {}, dice.map(die)) : text,
    ),
    h("small", {}, capital(label)),
    change &&
      h(
        "span.change",
        { key: change.id, class: change.text.startsWith("-") && "down", "aria-hidden": "true" },
        change.text,
      ),
  );
}

function gauge(share) {
  const arc = { d: "M5 25a20 20 0 0 1 40 0", pathLength: 100 };
  return h(
    "svg.gauge",
    { viewBox: "0 0 50 29", "aria-hidden": "true", class: !share && "empty" },
    h("path", arc),
    h("path.level", { ...arc, style: { "stroke-dashoffset": `${100 - share * 100}` } }),
    h("path.needle", { d: "M25 25H12", style: { rotate: `${share * 180}deg` } }),
  );
}
