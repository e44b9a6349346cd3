// A board of shapes: hexagons, crossings, corners and edges, maps and points. present/ has laid it out.

import { shortText } from "./counters.js";
import { entry, h } from "./dom.js";
import { paint, sign } from "./look.js";
import { targetProps } from "./targets.js";

// A taller stack has its count on its last piece.
const MOST_STACKED = 5;
// The edges of a grid are thinner than this, and the routes of a map are not.
const THIN = 0.2;
// Corners lie over edges, and edges over the rest.
const LAYERS = { edge: 1, corner: 2, spot: 2 };

export function drawing(table, { width, height, shapes, lines, labels, names }) {
  const place = ([x, y]) => ({ left: `${(100 * x) / width}%`, top: `${(100 * y) / height}%` });
  const text = (sort) => (each) => h(`span.${sort}`, { style: place(each.at) }, each.text);
  const d = lines.map(([x1, y1, x2, y2]) => `M${x1} ${y1}L${x2} ${y2}`).join("");
  return [
    d && h("svg.lines", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, h("path", { d })),
    h(".captions", { "aria-hidden": "true" }, labels.map(text("label")), names.map(text("heading"))),
    Object.entries(shapes).map(([name, shape]) => space(table, name, shape, place)),
  ];
}

function space(table, name, { sort, centre, size, turn, is_dark, sign: beside, along }, place) {
  const { looks, scene } = table;
  const { label, title, about, facts, colour, symbol } = looks.spaces[name];
  const { counters = [], zones = [] } = entry(scene.spaces, name) ?? {};
  const playable = targetProps(table, `space ${name}`, label);
  const states = counters.map((each) => `${each.label}: ${each.text}`);
  const isTinted = !counters.some((each) => each.player !== null);
  const tint = isTinted && counters.find((each) => each.colour && !each.symbol)?.colour;
  const fill = paint(tint || colour);
  const isBeside = symbol && beside.some((n, axis) => n !== centre[axis]);
  const signed = [symbol, ...facts.filter((each) => !each.is_number).slice(0, 1).map((each) => each.text)];
  const printed = facts.filter((each) => each.is_number).slice(0, 1);
  // A route on a map is too thin for its owner's mark, which joins its length.
  const isRoute = sort === "edge" && size[1] > THIN;
  const owner = isRoute && looks.players[counters.find((each) => each.player !== null)?.player];
  const labels = owner ? [{ text: [owner.mark, ...printed.map((each) => each.text)].join("") }] : printed;
  return [
    h(
      `${playable ? "button" : "div"}.shape.${sort}`,
      {
        key: name,
        "data-space": name,
        role: playable ? null : "img",
        title: [label, about].filter(Boolean).join("\n"),
        "aria-label": [label, ...states].join(", "),
        ...playable,
        class: [
          ...(playable?.class ?? []),
          is_dark && "dark",
          "--fill" in fill && !isBeside && "filled",
          scene.changed.includes(name) && "changed",
          scene.question?.spaces.includes(name) && "asked-of",
          scene.result?.line.includes(name) && "winning",
        ],
        style: {
          ...place(centre),
          "--across": size[0],
          "--down": size[1],
          "--x": centre[0],
          "--along": along || null,
          "--turn": `${turn}deg`,
          "z-index": LAYERS[sort] ?? null,
          ...fill,
        },
      },
      h("i.ground"),
      ["spot", "box"].includes(sort) && title && h("span.name", {}, title),
      h(
        "span.contents",
        { class: counters.some((each) => each.whose !== null) && "shared" },
        !isBeside && symbol && h("span.printed", {}, sign(symbol)),
        labels.map((each) => h("span.printed", { class: owner && "owned", style: paint(owner?.colour) }, each.text)),
        contents(looks, sort, counters),
        zones.map((zone) => h("span.remark", { key: zone.id }, cardsText(looks, zone))),
      ),
    ),
    isBeside && h("span.sign", { key: `sign ${name}`, style: { ...place(beside), ...fill } }, signed.join("\n")),
  ];
}

function cardsText(looks, { count, cards, is_face_down }) {
  if (is_face_down) return `▮${count}`;
  const { symbol, label } = looks.cards[cards.at(-1)];
  return (symbol || label) + (count > 1 ? ` +${count - 1}` : "");
}

/** An owner is drawn as their piece, which bears the first sign or number that the space has. */
function contents(looks, sort, counters) {
  const owner = counters.find((each) => each.player !== null);
  const isNumber = ({ kind }) => kind === "number" || kind === "meter";
  const borne = owner && counters.find((each) => (each.symbol && each.kind !== "flag") || (isNumber(each) && each.whose === null));
  const notes = counters
    .filter((each) => each !== owner && each !== borne)
    .map((each) => h(`span.remark`, { key: each.name, class: isNumber(each) && "figure", style: paint(looks.players[each.whose]?.colour) }, sign(shortText(each))));
  if (!owner) return notes;
  const { colour, mark } = looks.players[owner.player];
  const style = paint(colour);
  if (borne && isNumber(borne) && ["point", "tray"].includes(sort)) {
    const count = parseInt(borne.text, 10);
    const top = (n) => count > MOST_STACKED && n === MOST_STACKED - 1 && h("b", {}, count);
    return Array.from({ length: Math.min(count, MOST_STACKED) }, (_, n) => h("span.stone", { key: n, style }, top(n)));
  }
  const isFigurine = borne?.symbol && sort === "square";
  const face = borne ? h("b", {}, sign(shortText(borne))) : h("small", {}, mark);
  return [h(`span.${isFigurine ? "figurine" : "stone"}`, { key: `piece ${mark}`, style }, face), notes];
}
