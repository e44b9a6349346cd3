// Cards, and the zones that hold them.

import { capital, h } from "./dom.js";
import { amount, cardColour, paint, printedNumbers } from "./look.js";
import { cardTarget, targetProps } from "./targets.js";

const MOST_BACKS = 13;
const MOST_SPREAD = 15;

export function card(table, name, target, key = name) {
  const { game } = table;
  const details = game.cards[name];
  const playable = target && targetProps(table, target, details.label);
  const [, rank, suit] = /^(.{1,2})([♣♦♥♠])$/u.exec(details.symbol ?? "") ?? [];
  const props = {
    key,
    "data-card": name,
    role: playable ? null : "img",
    "aria-label": details.label,
    title: [details.label, details.about].filter(Boolean).join("\n"),
    ...playable,
  };
  const tag = playable ? "button" : "span";
  if (suit) {
    const style = { "--fill": "♦♥".includes(suit) ? "#c8372d" : "#23252b" };
    // The selector asks for the text form of the sign, not the emoji.
    const sign = `${suit}\ufe0e`;
    return h(
      `${tag}.card.suited`,
      { ...props, style },
      h("span.corner", {}, rank, h("br"), sign),
      h("span.face", {}, sign),
    );
  }
  const [number] = printedNumbers(game, details);
  const figure =
    details.symbol ??
    (number && amount(number.value, (number.unit?.length === 1 && number.unit) || ""));
  const style = paint(cardColour(game, details));
  if (!figure) {
    return h(
      `${tag}.card.worded`,
      { ...props, style },
      h("span.band"),
      h("span.name", {}, details.label),
      details.about && h("span.about", {}, details.about),
    );
  }
  const isNumber = number && figure.includes(number.value);
  return h(
    `${tag}.card.figured`,
    { ...props, style },
    h("span.band", {}, h("b", {}, figure)),
    h("span.face", {}, figure, isNumber && number.unit?.length > 1 && h("small", {}, number.unit)),
    h("span.name", {}, isNumber ? details.label.replace(/\s*\d+$/, "") : details.label),
  );
}

const back = (key) => h("span.card.back", { key, "aria-hidden": "true" });

/** Copies get keys of their own, so that only the card that is new is seen to arrive. */
function faces(table, owner, name, cards) {
  const seen = new Map();
  return cards.map((each) => {
    seen.set(each, (seen.get(each) ?? 0) + 1);
    return card(table, each, cardTarget(owner, name, each), `${each} ${seen.get(each)}`);
  });
}

const isInPlay = (table, owner, name, zone) =>
  (zone.cards ?? zone.known).some((each) => table.targets.has(cardTarget(owner, name, each)));

/** Side by side, overlapping as much as the room demands. */
export function spread(table, owner, name, zone, size) {
  const shown = faces(table, owner, name, zone.cards ?? zone.known);
  const backs = Array.from({ length: Math.min(MOST_BACKS, zone.count - shown.length) }, (_, n) =>
    back(n),
  );
  const all = [...shown, ...backs];
  const classes = [size, isInPlay(table, owner, name, zone) && "in-play"];
  return h(
    ".zone",
    { key: name, class: classes, "data-zone": name },
    h(
      ".spread",
      { class: all.length > MOST_SPREAD && size === "large" && "wrapped" },
      all.map((each) => h("span.slot", { key: each.key }, each)),
    ),
    caption(table, name, zone, size !== "large" && shown.length > 0),
  );
}

/** A stack that shows its top card, if that is face up. */
export function pile(table, owner, name, zone, title) {
  if (isInPlay(table, owner, name, zone)) return spread(table, owner, name, zone, "medium");
  const top = zone.cards?.at(-1);
  const passed = !zone.count && lastThrough(table, owner, name);
  const face = top
    ? card(table, top, null, `${top} ${zone.count}`)
    : zone.count
      ? back("back")
      : passed
        ? card(table, passed)
        : h("span.card.vacant");
  const canOpen = zone.cards ? zone.count > 1 : zone.known.length > 0;
  return h(
    ".zone.medium",
    { key: `${owner} ${name}`, "data-zone": name },
    h(".pile", { class: [zone.count > 1 && "deep", passed && "passed"] }, face),
    caption(table, name, zone, canOpen, title ?? (passed ? "Last drawn" : null)),
  );
}

/** A card that is laid down and cleared away within one move would otherwise never be seen. */
function lastThrough({ events, game, view }, owner, name) {
  const isHere = (end) => end.zone === name && (end.player ?? "table") === owner;
  const arrival = events.findLast((event) => event.kind === "move" && isHere(event.to));
  if (!arrival?.what || arrival.turn < view.turn - view.players.length) return null;
  const leaving = events.findLast((event) => event.kind === "move" && isHere(event.from));
  const isWanted =
    owner === "table"
      ? leaving && game.zones[leaving.to.zone].seen_by === "nobody"
      : view.players.every((player) => player.zones[name].count === 0);
  return isWanted ? arrival.what.at(-1) : null;
}

function caption(table, name, zone, canOpen, title) {
  const label = capital(table.game.zones[name].label);
  const content = [
    title ?? label,
    (title ? zone.count > 1 : zone.count > 0) && h("b", {}, zone.count),
  ];
  if (!canOpen) return h(".caption", {}, content);
  const cards = zone.cards ?? zone.known;
  const onclick = () =>
    table.show({
      title: zone.cards ? label : `${label}: the cards that you know of`,
      content: () =>
        h(
          ".gallery.medium",
          {},
          cards.map((each, n) => card(table, each, null, n)),
        ),
    });
  return h("button.caption", { onclick, title: "Look through these cards" }, content);
}
