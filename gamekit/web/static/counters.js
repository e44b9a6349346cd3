// Fields, as meters, counters and badges.

import { capital, entry, h } from "./dom.js";
import { amount, colour, placeField, standsOn, SUITS, token, valueText } from "./look.js";

/** `of` lists the scopes whose fields are in `state`; `who` is their player, if they have one. */
export function counters(table, of, state, who = null) {
  return (
    table.game.fields
      .filter((field) => of.includes(field.of) && !field.quiet && !field.name.startsWith("_"))
      // A mover on the board says it already.
      .filter(
        (field) =>
          who === null || field !== placeField(table.game, of) || !standsOn(table.game, of, state),
      )
      .map((field) => counter(table, field, entry(state, field.name), who))
  );
}

function counter(table, field, value, who) {
  const { game } = table;
  const label = capital(field.label);
  const props = { key: field.name, "data-field": field.name };
  if (field.type === "bool" && value !== undefined) return value && h(".badge", props, label);
  if (value === null) return null;
  const text = valueText(game, field.type, value, field.unit);
  const isMeter = field.min !== null && field.max > field.min && value !== undefined;
  const sign = entry(game.symbols, value) ?? (field.type === "suit" && entry(SUITS, value));
  const tint = typeof value === "string" && colour(game, value);
  return h(
    ".counter",
    { ...props, class: [isMeter && "metered", field.type !== "number" && "wordy"] },
    isMeter && gauge((value - field.min) / (field.max - field.min)),
    h(
      "b",
      {},
      field.type === "player" && value !== undefined && token(game, value),
      field.type !== "space" &&
        sign &&
        h("span.sign", { style: { color: tint || null } }, `${sign}\ufe0e`),
      text,
    ),
    h("small", {}, label),
    change(table, field, who),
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

function change(table, field, who) {
  const sets = table.news.filter(
    (event) => event.kind === "set" && event.what === field.name && event.who === who && !event.of,
  );
  const total = sets.reduce((sum, event) => sum + (event.amount ?? 0), 0);
  if (!total) return null;
  return h(
    "span.change",
    { key: sets[0].id, class: total < 0 && "down", "aria-hidden": "true" },
    total > 0 && "+",
    amount(total, field.unit),
  );
}
