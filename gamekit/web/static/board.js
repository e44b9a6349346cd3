// The board: every space at its row and column, with its marks, and the movers on top.

import { shortText } from "./counters.js";
import { entry, h } from "./dom.js";
import { drawing } from "./drawing.js";
import { paint } from "./look.js";
import { movers } from "./movers.js";
import { targetProps } from "./targets.js";

export const UPRIGHT = matchMedia("(max-width: 600px)");
// With more spaces than this across, a name no longer fits in one: on a desktop, and on a phone.
const MOST_LABELLED = [12, 8];
// A board with more spaces than this along a side has buttons to zoom it.
const MOST_UNZOOMED = [22, 10];
const MOST_CARDS_SHOWN = 4;

export const hasRoomInside = ({ style, rows, columns }) =>
  style === "loop" && rows >= 6 && columns >= 6;

export function board(table, centre) {
  const { mats, arrows, opposite } = table.looks.board;
  // It stays put for two people at one screen.
  const isOpposite = table.frame.yours.length === 1 && table.frame.yours[0] === 1;
  const drawn = (isOpposite && opposite) || table.looks.board.drawing;
  const layout = drawn ? shaped(drawn) : fitted(table.looks, table.gestures.zoom);
  const { zoom } = table.gestures;
  const contents = drawn
    ? drawing(table, drawn)
    : [
        mats.map((each) => mat(layout, each)),
        [...layout.cells].map(([name, at]) => space(table, layout, name, at)),
        centre && h(".centre", {}, centre),
        arrows.length > 0 && links(layout, arrows),
      ];
  const side = Math.max(layout.rows, layout.columns);
  const isLarge = side > MOST_UNZOOMED[1] || Object.keys(drawn?.shapes ?? {}).length > MOST_UNZOOMED[1] ** 2;
  return h(
    ".board-frame",
    {
      class: [isLarge && "zoomable", side > MOST_UNZOOMED[0] && "vast"],
      style: { "--rows": layout.rows, "--columns": layout.columns },
    },
    h(
      ".board-room",
      { class: zoom > 1 && "zoomed", style: { "--zoom": zoom } },
      h(
        ".board",
        { class: [layout.style, layout.isDense && "dense"], role: "group", "aria-label": "Board" },
        h(".cells", {}, contents, h(".movers", {}, movers(table, layout))),
      ),
    ),
    table.gestures.buttons(),
  );
}

/** Movers are placed by the row and column of a space's middle, counted from 1. */
function shaped({ width, height, shapes }) {
  const cells = Object.entries(shapes).map(([name, { centre }]) => [name, [centre[1] + 0.5, centre[0] + 0.5]]);
  return { style: "drawn", rows: height, columns: width, cells: new Map(cells), isDense: false };
}

/** A wide loop is given a quarter turn on a phone, which keeps it clockwise. */
function fitted({ board, spaces }, zoom) {
  const isTurned = UPRIGHT.matches && board.style === "loop" && board.columns > board.rows;
  const turned = ([row, column]) => (isTurned ? [column, board.rows + 1 - row] : [row, column]);
  const [rows, columns] = isTurned ? [board.columns, board.rows] : [board.rows, board.columns];
  const drawn = Object.entries(spaces).filter(([, { at }]) => at);
  const cells = new Map(drawn.map(([name, { at }]) => [name, turned(at)]));
  const isDense = columns > MOST_LABELLED[+UPRIGHT.matches] * zoom;
  return { style: board.style, rows, columns, cells, isDense, turned };
}

function mat({ turned }, { colour, box }) {
  const [[top, one], [bottom, other]] = [box.slice(0, 2), box.slice(2)].map(turned);
  const area = `${top} / ${Math.min(one, other)} / ${bottom + 1} / ${Math.max(one, other) + 1}`;
  return h(".pad", { style: { "grid-area": area, ...paint(colour) } });
}

function space(table, layout, name, [row, column]) {
  const { looks, scene } = table;
  const { label, title, number, about, facts, colour, symbol, coordinates } = looks.spaces[name];
  const { counters = [], zones = [] } = entry(scene.spaces, name) ?? {};
  const playable = targetProps(table, `space ${name}`, label);
  const isNamed = title === label && title !== number && !layout.isDense;
  // Round a crowded loop there is still room for a name, a word to a line.
  const isTight = layout.style === "loop" && layout.isDense && title === label && !symbol;
  const fill = paint(colour);
  const isBanded = (isNamed || isTight) && "--fill" in fill;
  const prices = layout.isDense ? [] : facts.filter((each) => each.is_number).slice(0, 2);
  const price = prices.map((each) => each.text).join(" · ");
  const states = counters.map((each) => `${each.label}: ${each.text}`);
  const isAxis = !title && !layout.isDense && coordinates;
  const isCorner = [1, layout.rows].includes(row) && [1, layout.columns].includes(column);
  return h(
    `${playable ? "button" : "div"}.space`,
    {
      key: name,
      "data-space": name,
      role: playable ? null : "img",
      title: [label, about].filter(Boolean).join("\n"),
      "aria-label": [label, price, ...states].filter(Boolean).join(", "),
      ...playable,
      class: [
        ...(playable?.class ?? []),
        "--fill" in fill && (isBanded ? "banded" : "filled"),
        scene.changed.includes(name) && "changed",
        scene.question?.spaces.includes(name) && "asked-of",
        scene.result?.line.includes(name) && "winning",
        isCorner && "corner",
        (row + column) % 2 && "odd",
        looks.board.mats.some((each) => each.spaces.includes(name)) && "on-pad",
      ],
      style: { "grid-area": `${row} / ${column}`, ...fill },
    },
    isBanded && h("span.band", {}, price && h("span.price", {}, price)),
    isAxis && column === 1 && h("span.axis.down", {}, coordinates[0]),
    isAxis && row === 1 && h("span.axis.across", {}, coordinates[1]),
    number && h("span.ordinal", {}, number),
    symbol && h("span.symbol", {}, symbol),
    isNamed && h("span.name", {}, title),
    isTight && h("span.name.tight", {}, title.split(" ").slice(0, 2).map(word)),
    !isBanded && price && h("span.price", {}, price),
    h(
      "span.marks",
      {},
      counters.map((each) => mark(looks, each)),
    ),
    zones.length > 0 &&
      h(
        "span.held",
        {},
        zones.map((zone) => chips(looks, zone)),
      ),
  );
}

const word = (text) => h("span", { style: { "--letters": text.length } }, text);

/** The last few cards, after a count of the rest. */
function chips(looks, { count, cards, is_face_down }) {
  if (is_face_down) return count > 0 && chip(`▮${count}`);
  const shown = cards.slice(count > MOST_CARDS_SHOWN ? 1 - MOST_CARDS_SHOWN : 0);
  return [
    count > shown.length && chip(`+${count - shown.length}`),
    ...shown.map((each) => chip(looks.cards[each].symbol || looks.cards[each].label)),
  ];
}

const chip = (text, key) => h("span.chip", { key, class: [...text].length > 3 && "wordy" }, text);

function mark(looks, counter) {
  if (counter.whose !== null) {
    const { colour, mark } = looks.players[counter.whose];
    return h("span.chip.whose", { key: counter.name, style: paint(colour) }, `${mark} ${counter.text}`);
  }
  if (counter.player === null) return chip(shortText(counter), counter.name);
  const { colour, mark } = looks.players[counter.player];
  const shape = { squares: "letter", rack: "disc" }[looks.board.style] ?? "house";
  return h(`span.${shape}`, { key: `${counter.name} ${mark}`, style: paint(colour) }, mark);
}

function links({ cells, rows, columns }, arrows) {
  const viewBox = `0.5 0.5 ${columns} ${rows}`;
  return h(
    "svg.links",
    { viewBox, preserveAspectRatio: "none", "aria-hidden": "true" },
    arrows.map(({ start, end, is_backward }) => {
      const [[y1, x1], [y2, x2]] = [cells.get(start), cells.get(end)];
      const bend = is_backward ? 0.18 : 0;
      const [x, y] = [(x1 + x2) / 2 + (y2 - y1) * bend, (y1 + y2) / 2 - (x2 - x1) * bend];
      const turn = (Math.atan2(y2 - y, x2 - x) * 180) / Math.PI;
      return h(
        "g",
        { class: is_backward && "backward" },
        h("path", { d: `M${x1} ${y1}Q${x} ${y} ${x2} ${y2}` }),
        h("path.head", {
          d: "M-.2 -.16L.12 0L-.2 .16z",
          transform: `translate(${x2} ${y2}) rotate(${turn})`,
        }),
      );
    }),
  );
}
