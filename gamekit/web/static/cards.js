// Cards, and the zones that hold them.

import { UPRIGHT } from "./board.js";
import { capital, h } from "./dom.js";
import { paint, sign } from "./look.js";
import { movesOf, targetProps } from "./targets.js";

const MOST_BACKS = 13;
const MOST_SPREAD = 15;
// Of a fan that is only to be looked at, on a desktop and on a phone. Its caption opens the rest.
const MOST_IN_A_FAN = [8, 4];

export const cardTarget = (zone, name) => `card ${zone.id} ${name}`;

/** Whether its name says more than its number and colour do, as Red Three does not. */
function needsName({ label, caption, symbol, colour, facts }) {
  const repeatsFact = facts.some((each) => label.toLowerCase().startsWith(each.text.toLowerCase()));
  return !symbol && caption === label && !(colour && repeatsFact);
}

/** It is a button if `props` say what a click does. */
export function face(looks, name, props = {}) {
  const { label, about, tint, rank, suit, figure, unit, caption, stats } = looks.cards[name];
  const mark = looks.cards[name].sign && h("i.kind", {}, sign(looks.cards[name].sign));
  const style = paint(suit ? ("♦♥".includes(suit) ? "#c8372d" : "#23252b") : tint);
  const own = { role: props.onclick ? null : "img", "aria-label": label, "data-card": name, style };
  const title = [label, about].filter(Boolean).join("\n");
  const card = (kind, ...parts) =>
    h(`${props.onclick ? "button" : "span"}.card.${kind}`, { ...own, title, ...props }, parts);
  if (suit) {
    const corner = h("span.corner", {}, rank, h("br"), sign(suit));
    return card("suited", corner, h("span.face", {}, sign(suit)));
  }
  const text = about && h("span.about", {}, about);
  if (stats.length > 0) {
    // Where there is no room, a number's label is cut down to its first letter.
    const stat = (each) =>
      h("span", {}, each.label[0], h("i", {}, each.label.slice(1)), h("b", {}, each.text));
    const [first, ...rest] = stats;
    const band = h("span.band", {}, `${first.label} ${first.text}`, mark);
    return card("numbered", band, h("span.name", {}, label), text, h("span.stats", {}, rest.map(stat)));
  }
  if (!figure) return card("worded", h("span.band", {}, mark), h("span.name", {}, label), text);
  return card(
    needsName(looks.cards[name]) ? "figured.titled" : "figured",
    h("span.band", {}, mark, h("b", {}, figure)),
    h("span.face", {}, figure, unit && h("small", {}, unit)),
    h("span.name", {}, caption),
    text,
  );
}

export const back = (key) => h("span.card.back", { key, "aria-hidden": "true" });

function card(table, zone, name, key) {
  const { label } = table.looks.cards[name];
  const playable = targetProps(table, cardTarget(zone, name), label);
  const known = zone.is_remembered && {
    class: ["remembered", ...(playable?.class ?? [])],
    "aria-label": `${label}, remembered`,
  };
  return face(table.looks, name, { key, ...playable, ...known });
}

/** A card in its place, with what lies on it. One that is not known shows its back. */
function placed(table, zone, { card: name, key, notes, colour, is_remembered }, n) {
  const label = name ? table.looks.cards[name].label : `Card ${n + 1}`;
  const playable = targetProps(table, cardTarget(zone, key), label);
  const props = { ...playable, class: [is_remembered && "remembered", colour && "told", ...(playable?.class ?? [])] };
  const unknown = { role: playable ? null : "img", "aria-label": [label, ...notes].join(", "), style: paint(colour) };
  const isNumbered = !zone.id.startsWith("space:");
  return h(
    "span.slot",
    { key: name ?? key },
    name
      ? face(table.looks, name, props)
      : h(`${playable ? "button" : "span"}.card.back`, { ...unknown, ...props }, isNumbered && n + 1),
    notes.length > 0 &&
      h(
        "span.notes",
        {},
        notes.map((each) => h("i", {}, each)),
      ),
  );
}

/** On a space: a spread zone from the bottom, all of an open heap, and of any other only the top. */
export function laid(table, zone, title) {
  const isBeneathTop = zone.cards.slice(0, -1).some((each) => movesOf(table, cardTarget(zone, each)));
  if (!zone.places.length && !zone.is_face_down && (!zone.is_ordered || isBeneathTop)) {
    const all = zone.cards.map((each, n) => h("span.slot", { key: n }, card(table, zone, each, n)));
    return h(".zone.heap", zoneProps(zone), h(".caption", {}, title), all);
  }
  const top = zone.is_face_down ? back("back") : card(table, zone, zone.cards.at(-1), zone.count);
  const slots = zone.places.map((each, n) => placed(table, zone, each, n));
  return h(".zone", zoneProps(zone), slots.length ? slots : h("span.slot", {}, top));
}

const isInPlay = (table, zone) =>
  [...zone.cards, ...zone.places.map((each) => each.key)].some((each) =>
    movesOf(table, cardTarget(zone, each)),
  );
const zoneProps = (zone) => ({ key: zone.id, "data-zone": zone.name, "data-zone-id": zone.id });

/** Beside a board there is no room to fan a hand, so like cards are stacked. */
export function stacked(table, zone) {
  if (zone.places.length > 0 || zone.is_face_down) return spread(table, zone, "large");
  const places = [...new Set(zone.cards)].map((name) => {
    const count = zone.cards.filter((each) => each === name).length;
    return { card: name, key: name, notes: count > 1 ? [`×${count}`] : [] };
  });
  return spread(table, { ...zone, places }, "large");
}

/** Side by side, overlapping as much as the room demands. */
export function spread(table, zone, wanted) {
  const size = zone.kind === "row" || (zone.places.length > 0 && wanted !== "large") ? "row" : wanted;
  if (zone.places.length > 0) {
    const slots = zone.places.map((each, n) => placed(table, zone, each, n));
    const props = { ...zoneProps(zone), class: [size, isInPlay(table, zone) && "in-play"] };
    return h(".zone", props, h(".spread", {}, slots), caption(table, zone, zone.cards.length > 0));
  }
  // Copies get keys of their own, so that only the card that is new is seen to arrive.
  const seen = new Map();
  const faces = zone.cards.map((each) => {
    seen.set(each, (seen.get(each) ?? 0) + 1);
    return card(table, zone, each, `${each} ${seen.get(each)}`);
  });
  const isCut = zone.kind === "fan" && !isInPlay(table, zone);
  const isWide = zone.cards.some((each) => table.looks.cards[each].stats.length > 0);
  const shown = isCut ? faces.slice(isWide ? -1 : -MOST_IN_A_FAN[+UPRIGHT.matches]) : faces;
  const hidden = Math.min(zone.is_stock ? 1 : MOST_BACKS, zone.count - faces.length);
  const all = [...Array.from({ length: hidden }, (_, n) => back(n)), ...shown];
  return h(
    ".zone",
    { ...zoneProps(zone), class: [size, isInPlay(table, zone) && "in-play"] },
    h(
      ".spread",
      { class: all.length > MOST_SPREAD && size === "large" && "wrapped" },
      faces.length > shown.length && !isWide && h("span.rest", {}, "…"),
      all.map((each) => h("span.slot", { key: each.key }, each)),
    ),
    caption(table, zone, shown.length > 0),
  );
}

/** A stack that shows its top card, if that is face up. */
export function pile(table, zone, title) {
  const isBeneathTop = zone.cards.slice(0, -1).some((each) => movesOf(table, cardTarget(zone, each)));
  const isOnlyTop = zone.is_ordered && !zone.is_face_down && !isBeneathTop;
  if ((zone.kind === "row" && zone.count > 0) || (isInPlay(table, zone) && !isOnlyTop))
    return spread(table, zone, "medium");
  const top = zone.is_face_down ? null : zone.cards.at(-1);
  const last = !zone.count && zone.last;
  const key = `${top} ${zone.count}`;
  const blank = zone.count ? back("back") : h("span.card.vacant");
  return h(
    ".zone.medium",
    zoneProps(zone),
    h(
      ".pile",
      { class: [zone.count > 1 && "deep", last && "passed"] },
      top ? card(table, zone, top, key) : last ? face(table.looks, last, { key }) : blank,
    ),
    caption(table, zone, zone.cards.length > 0, title ?? (last ? "Last drawn" : null)),
  );
}

function caption(table, zone, canOpen, title) {
  const isCounted = title ? zone.count > 1 : zone.count > 0;
  const isMarked = zone.is_remembered && zone.kind !== "pile";
  const content = [
    title ?? capital(zone.label),
    isCounted && h("b", {}, zone.count),
    isMarked && h("i.memory", {}, `${zone.cards.length} remembered`),
  ];
  if (!canOpen) return h(".caption", {}, content);
  const onclick = () => table.inspector.showZone(zone);
  return h("button.caption", { onclick, title: "Read these cards" }, content);
}
