// Colours, names and amounts, from a game's description.

import { entry, h, words } from "./dom.js";

// Kinder than the CSS colours of the same names.
const NAMED = {
  red: "#d64541",
  blue: "#2f74dc",
  green: "#2f9e5b",
  yellow: "#f0c020",
  orange: "#ee8a2c",
  purple: "#8a52c7",
  pink: "#ee86b7",
  brown: "#8d5b3a",
  black: "#2a2a2e",
  white: "#f7f4ec",
};
const PALETTE = [
  "#d64541",
  "#2f74dc",
  "#f0c020",
  "#8a52c7",
  "#ee8a2c",
  "#22a7a7",
  "#ee86b7",
  "#8d5b3a",
];
const CARD_PALETTE = ["#6b54b8", "#17838c", "#a8508c", "#8a6a2f", "#4f6d8f"];
export const SUITS = { clubs: "♣", diamonds: "♦", hearts: "♥", spades: "♠" };

/** A hint is the spec's text, so it is used only if it is a plain colour. */
export function colour(game, hint) {
  if (typeof hint !== "string") return null;
  const given = entry(game.colours, hint) ?? hint;
  const text = entry(NAMED, given) ?? given.replaceAll("_", "");
  const isPlain = /^(#\w+|[a-z]+|(rgb|hsl)a?\([\d\s.,%/]+\))$/i.test(text);
  return isPlain && CSS.supports("color", text) ? text : null;
}

export function playerColour(game, player) {
  const own = (each) =>
    colour(game, entry(game.colours, `p${each}`)) ??
    colour(game, game.players.names[each].toLowerCase());
  if (own(player)) return own(player);
  const taken = game.players.names.map((_, each) => own(each));
  const spare = PALETTE.filter((each) => !taken.includes(each));
  const place = taken.slice(0, player).filter((each) => !each).length;
  return spare[place] ?? `hsl(${(player * 67) % 360} 55% 50%)`;
}

/** A letter or two that no other player has, or else the player's number. */
export function initial(game, player) {
  const { names } = game.players;
  const start = (name, length) => [...name].slice(0, length).join("");
  const length = [1, 2].find(
    (n) => names.filter((name) => start(name, n) === start(names[player], n)).length === 1,
  );
  return length ? start(names[player], length) : `${player + 1}`;
}

const tones = new WeakMap();

/** A card with no hint takes a colour from its kind, or else from its deck. */
export function cardColour(game, card) {
  const family = (each) => each.kinds[0] ?? each.deck;
  if (!tones.has(game)) {
    const plain = Object.values(game.cards).filter((each) => !colour(game, each.colour));
    tones.set(game, [...new Set(plain.map(family))]);
  }
  const n = tones.get(game).indexOf(family(card));
  return colour(game, card.colour) ?? CARD_PALETTE[n % CARD_PALETTE.length];
}

const inks = new Map();

/** Style for something filled with a colour, with lettering that can be read on it. */
export function paint(fill) {
  if (!fill) return {};
  if (!inks.has(fill)) {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas.fillStyle = fill;
    const hex = /^#(..)(..)(..)$/.exec(canvas.fillStyle)?.slice(1) ?? ["0", "0", "0"];
    const [red, green, blue] = hex.map((part) => parseInt(part, 16));
    inks.set(fill, red * 0.3 + green * 0.59 + blue * 0.11 > 155 ? "#221f1a" : "#fff");
  }
  return { "--fill": fill, "--on-fill": inks.get(fill) };
}

export function amount(number, unit) {
  if (/^[$£€¥₹]$/.test(unit ?? "")) return `${number < 0 ? "−" : ""}${unit}${Math.abs(number)}`;
  return `${number}`.replace("-", "−") + (unit ? ` ${unit}` : "");
}

/** The initial tells players apart where colour does not. */
export function token(game, player) {
  return h(
    "span.token",
    { style: paint(playerColour(game, player)), "aria-hidden": "true" },
    initial(game, player),
  );
}

/** Any value from a view, in words. */
export function valueText(game, type, value, unit) {
  if (value === undefined) return "?";
  if (value === null) return "–";
  if (type === "number") return amount(value, unit);
  if (type === "bool") return value ? "yes" : "no";
  if (type === "player") return game.players.names[value];
  const thing = entry({ card: game.cards, space: game.spaces }, type);
  return entry(thing, value)?.label ?? entry(entry(game.types, type), value) ?? words(`${value}`);
}

/** The numbers printed on a card or a space, but not those that only say where it lies. */
export function printedNumbers(game, thing) {
  return Object.entries(thing.facts)
    .filter(([name]) => thing.fact_types[name] === "number" && !["row", "column"].includes(name))
    .filter(([, value]) => value !== null)
    .map(([name, value]) => ({ name, value, unit: entry(game.units, name) }));
}

export function personName(game, seat, player) {
  return game.players.names[player] + (seat.name ? ` (${seat.name})` : "");
}

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function die(face, sides, props = {}) {
  const pips = sides <= 6 && PIPS[face];
  const label = face === undefined ? "a hidden die" : `a die showing ${face}`;
  return h(
    "span.die",
    { role: "img", "aria-label": label, class: face === undefined && "hidden", ...props },
    pips
      ? pips.map((n) =>
          h("i", { style: { "grid-area": `${1 + Math.floor(n / 3)} / ${1 + (n % 3)}` } }),
        )
      : h("b", {}, face ?? "?"),
  );
}

/** The field that says where its owner stands. Any later space is a goal or a home. */
export const placeField = (game, of) =>
  game.fields.find((field) => of.includes(field.of) && field.type === "space");

/** The space of the drawn board that a player or a piece stands on, if any. */
export function standsOn(game, of, state) {
  const field = placeField(game, of);
  const name = field && entry(state, field.name);
  return name && game.spaces[name].at ? name : null;
}
