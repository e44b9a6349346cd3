// The board: every space at its row and column, with its marks, and the movers on top.

import { capital, entry, h } from "./dom.js";
import { amount, colour, initial, paint, playerColour, printedNumbers, valueText } from "./look.js";
import { card } from "./cards.js";
import { findCrowds, movers } from "./movers.js";
import { targetProps } from "./targets.js";

// With more spaces than this across, a name no longer fits in one.
const MOST_LABELLED = 12;
const MOST_CARDS_SHOWN = 4;
export const UPRIGHT = matchMedia("(max-width: 600px)");
const plans = new WeakMap();

export function board(table, centre) {
  const { game } = table;
  if (plans.get(game)?.isUpright !== UPRIGHT.matches) plans.set(game, plan(game, UPRIGHT.matches));
  const layout = plans.get(game);
  const crowds = findCrowds(table);
  const style = { "--rows": layout.rows, "--columns": layout.columns };
  return h(
    ".board-room",
    { style },
    h(
      ".board",
      { class: [layout.style, layout.isDense && "dense"], role: "group", "aria-label": "Board" },
      h(
        ".cells",
        {},
        layout.pads.map(({ area, fill }) =>
          h(".pad", { style: { "grid-area": area, ...paint(fill) } }),
        ),
        [...layout.cells].map(([name, at]) => space(table, layout, name, at, crowds.get(name))),
        centre && h(".centre", {}, centre),
        links(layout),
        h(".movers", {}, movers(table, layout, crowds)),
      ),
    ),
  );
}

export const hasRoomInside = (game) => {
  const places = Object.values(game.spaces)
    .map((each) => each.at)
    .filter(Boolean);
  return game.board === "loop" && [0, 1].every((axis) => places.some((at) => at[axis] >= 6));
};

function plan(game, isUpright) {
  const placed = Object.entries(game.spaces).filter(([, details]) => details.at);
  // Paths may use any coordinates, so the drawing starts from the least.
  const [top, left] = [0, 1].map((axis) => Math.min(...placed.map(([, { at }]) => at[axis])));
  const [bottom, right] = [0, 1].map((axis) => Math.max(...placed.map(([, { at }]) => at[axis])));
  // A wide loop is given a quarter turn on a phone, which keeps it clockwise.
  const isTurned = isUpright && game.board === "loop" && right - left > bottom - top;
  const cells = new Map(
    placed.map(
      ([
        name,
        {
          at: [row, column],
        },
      ]) => [
        name,
        isTurned ? [column - left + 1, bottom - row + 1] : [row - top + 1, column - left + 1],
      ],
    ),
  );
  const [rows, columns] = [0, 1].map((axis) =>
    Math.max(1, ...[...cells.values()].map((at) => at[axis])),
  );
  const isBare = placed.every(([, details]) => "row" in details.facts && "column" in details.facts);
  const isOwned = game.fields.some((field) => field.of === "space" && field.type === "player");
  const hasMarks = game.players.names.every((name) => [...name].length === 1);
  const style = !isBare
    ? game.board === "loop"
      ? "loop"
      : "track"
    : isOwned && !hasMarks
      ? "rack"
      : "squares";
  const jumps = placed.flatMap(([name, { facts }]) =>
    Object.values(facts)
      .filter((to) => cells.has(to) && to !== name)
      .map((to) => [name, to]),
  );
  const isDense = columns > MOST_LABELLED;
  const layout = { cells, rows, columns, style, isBare, hasMarks, isDense, isUpright, jumps };
  return { ...layout, pads: pads(game, layout), byNumber: knownByNumber(placed) };
}

const endsInNumber = ({ label, facts }) => ` ${label}`.endsWith(` ${facts.number}`);

/** Numbered spaces go by their numbers alone, unless two have the same number. */
function knownByNumber(placed) {
  const numbered = placed.filter(([, details]) => endsInNumber(details));
  const isClear = new Set(numbered.map(([, { facts }]) => facts.number)).size === numbered.length;
  return new Set(isClear ? numbered.map(([name]) => name) : []);
}

/** A patch of one colour that stands apart, such as a player's yard, is given a mat. */
function pads(game, { cells, rows, columns }) {
  const patches = new Map();
  for (const [name, at] of cells) {
    const { kinds, colour: hint } = game.spaces[name];
    const id = `${kinds[0]} ${hint}`;
    if (colour(game, hint)) patches.set(id, [...(patches.get(id) ?? []), { name, at, hint }]);
  }
  return [...patches.values()].flatMap((patch) => {
    const span = (axis, pick) => pick(...patch.map(({ at }) => at[axis]));
    const grown = [2, 1].map((by) => [
      span(0, Math.min) - by,
      span(1, Math.min) - by,
      span(0, Math.max) + by,
      span(1, Math.max) + by,
    ]);
    const box = grown.find(
      ([top, left, bottom, right]) =>
        top >= 1 &&
        left >= 1 &&
        bottom <= rows &&
        right <= columns &&
        [...cells.values()].filter(
          ([row, column]) => row >= top && row <= bottom && column >= left && column <= right,
        ).length === patch.length,
    );
    if (!box) return [];
    const area = `${box[0]} / ${box[1]} / ${box[2] + 1} / ${box[3] + 1}`;
    return { area, fill: colour(game, patch[0].hint), spaces: patch.map(({ name }) => name) };
  });
}

function space(table, layout, name, [row, column], crowd = []) {
  const { game, view } = table;
  const details = game.spaces[name];
  const { state = {}, zones = {} } = entry(view.spaces, name) ?? {};
  const fields = game.fields.filter(
    (field) => field.of === "space" && Object.hasOwn(state, field.name),
  );
  const fill = colour(game, details.colour);
  const numbers = printedNumbers(game, details);
  const ordinal = numbers.find((each) => each.name === "number");
  const prices = numbers.filter((each) => each !== ordinal);
  const lines = [
    details.about,
    ...prices.map((each) => `${capital(each.name)}: ${amount(each.value, each.unit)}`),
    ...fields
      .filter((field) => state[field.name] !== null)
      .map(
        (field) =>
          `${capital(field.label)}: ${valueText(game, field.type, state[field.name], field.unit)}`,
      ),
    ...Object.entries(zones)
      .filter(([, zone]) => zone.count > 0)
      .map(([id, zone]) => `${capital(game.zones[id].label)}: ${contents(game, zone)}`),
    ...crowd.map((each) => `${each.label} is here`),
  ].filter(Boolean);
  const held = Object.values(zones).flatMap((zone) => zone.cards ?? zone.known);
  const playable = targetProps(table, `space ${name}`, details.label);
  const explain = () =>
    table.show({
      title: details.label,
      content: () => [
        lines.map((line) => h("p", {}, line)),
        h(
          ".gallery.medium",
          {},
          held.map((each, n) => card(table, each, null, n)),
        ),
      ],
    });
  const isNamed = !layout.isBare && !layout.isDense && !layout.byNumber.has(name);
  const hasChanged = table.news.some((event) => event.kind === "set" && event.of === name);
  const isCorner = [1, layout.rows].includes(row) && [1, layout.columns].includes(column);
  const label = [details.label, ...lines].join("\n");
  return h(
    `${playable ? "button" : "div"}.space`,
    {
      key: name,
      "data-space": name,
      role: playable ? null : "img",
      title: label,
      "aria-label": label,
      onclick: held.length || (!layout.isBare && (lines.length || isNamed)) ? explain : null,
      ...playable,
      class: [
        ...(playable?.class ?? []),
        fill && (isNamed ? "banded" : "filled"),
        hasChanged && "changed",
        isCorner && "corner",
        (row + column) % 2 && "odd",
        layout.pads.some((pad) => pad.spaces.includes(name)) && "on-pad",
      ],
      style: { "grid-area": `${row} / ${column}`, ...paint(fill) },
    },
    isNamed && fill && h("span.band"),
    ordinal &&
      game.board !== "grid" &&
      !(isNamed && endsInNumber(details)) &&
      h("span.ordinal", {}, ordinal.value),
    details.symbol &&
      details.symbol !== `${ordinal?.value}` &&
      h("span.symbol", {}, details.symbol),
    isNamed && h("span.name", {}, details.label),
    !layout.isDense &&
      prices.length > 0 &&
      h(
        "span.price",
        {},
        prices
          .slice(0, 2)
          .map((each) => amount(each.value, each.unit))
          .join(" · "),
      ),
    h(
      "span.marks",
      {},
      fields
        .filter((field) => !field.quiet)
        .map((field) => mark(game, layout, field, state[field.name])),
    ),
    Object.values(zones).some((zone) => zone.count > 0) &&
      h(
        "span.held",
        {},
        Object.values(zones).map((zone) => chips(game, zone)),
      ),
  );
}

const contents = (game, { count, cards }) =>
  cards ? cards.map((each) => game.cards[each].label).join(", ") : `${count} face down`;

/** The last few cards, after a count of the rest. */
function chips(game, { count, cards }) {
  if (!cards) return count > 0 && chip(`▮${count}`);
  const shown = cards.slice(count > MOST_CARDS_SHOWN ? 1 - MOST_CARDS_SHOWN : 0);
  return [
    count > shown.length && chip(`+${count - shown.length}`),
    ...shown.map((each) => chip(game.cards[each].symbol ?? game.cards[each].label)),
  ];
}

const chip = (text, key) => h("span.chip", { key, class: [...text].length > 3 && "wordy" }, text);

function mark(game, layout, field, value) {
  if (value === null || value === false || (value === 0 && field.type === "number")) return null;
  if (field.type !== "player") {
    const text = value === true ? field.label : valueText(game, field.type, value, field.unit);
    return chip(entry(game.symbols, value === true ? field.name : value) ?? text, field.name);
  }
  const shape = !layout.isBare ? "house" : layout.hasMarks ? "letter" : "disc";
  return h(
    `span.${shape}`,
    { key: `${field.name} ${value}`, style: paint(playerColour(game, value)) },
    initial(game, value),
  );
}

/** An arrow from each space that names another, as a ladder or a snake does. */
function links({ jumps, cells, rows, columns }) {
  const order = [...cells.keys()];
  return (
    jumps.length > 0 &&
    h(
      "svg.links",
      {
        viewBox: `0.5 0.5 ${columns} ${rows}`,
        preserveAspectRatio: "none",
        "aria-hidden": "true",
      },
      jumps.map(([from, to]) => {
        const [[y1, x1], [y2, x2]] = [cells.get(from), cells.get(to)];
        const isBack = order.indexOf(to) < order.indexOf(from);
        const bend = isBack ? 0.18 : 0;
        const [x, y] = [(x1 + x2) / 2 + (y2 - y1) * bend, (y1 + y2) / 2 - (x2 - x1) * bend];
        const turn = (Math.atan2(y2 - y, x2 - x) * 180) / Math.PI;
        return h(
          "g",
          { class: isBack && "backward" },
          h("path", { d: `M${x1} ${y1}Q${x} ${y} ${x2} ${y2}` }),
          h("path.head", {
            d: "M-.2 -.16L.12 0L-.2 .16z",
            transform: `translate(${x2} ${y2}) rotate(${turn})`,
          }),
        );
      }),
    )
  );
}
