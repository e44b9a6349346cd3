// The players and pieces that stand on the board.

import { entry, h } from "./dom.js";
import { initial, placeField, standsOn, token, valueText } from "./look.js";
import { targetProps } from "./targets.js";

// So many fit round a space. A larger crowd stands in rows.
const MOST_IN_A_RING = 4;
// More on one space would be too small to pick, so each player's pieces there make one stack.
const MOST_UNSTACKED = 9;

export const pieceType = (game, piece) =>
  Object.keys(game.types).find((type) => entry(game.types[type], piece));

/** A map from a space's name to those who stand on it. */
export function findCrowds({ game, view }) {
  const movers = view.players.flatMap((player, who) => [
    {
      who,
      id: `player ${who}`,
      label: player.name,
      at: player.in_game && standsOn(game, ["player", "seat"], player.state),
    },
    ...Object.entries(player.pieces).map(([name, state]) => piece(game, who, name, state)),
  ]);
  const crowds = grouped(
    movers.filter((each) => each.at),
    (each) => each.at,
  );
  return new Map([...crowds].map(([at, crowd]) => [at, stacked(game, crowd)]));
}

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

function piece(game, who, name, state) {
  const type = pieceType(game, name);
  const shown = game.fields
    .filter((field) => field.of === type && !field.quiet && field !== placeField(game, [type]))
    .map((field) => [field, entry(state, field.name) ?? false])
    .filter(([, value]) => value !== false);
  const text = ([field, value]) =>
    value === true ? field.label : valueText(game, field.type, value, field.unit);
  const notes = shown.map(([field, value]) =>
    value === true ? field.label : `${field.label} ${text([field, value])}`,
  );
  const sign = ([field, value]) => entry(game.symbols, value === true ? field.name : value);
  return {
    who,
    id: `piece ${name}`,
    label: game.types[type][name] + (notes.length ? ` (${notes.join(", ")})` : ""),
    number: /\d+$/.exec(name)?.[0],
    tag: shown.map((each) => sign(each) ?? text(each)).join(" "),
    isPiece: true,
    at: standsOn(game, [type], state),
  };
}

/** A stack is no target, so the dock offers the moves of its pieces. */
function stacked(game, crowd) {
  if (crowd.length <= MOST_UNSTACKED) return crowd;
  const stacks = grouped(crowd, (each) =>
    each.isPiece ? `stack ${each.who} ${each.at}` : each.id,
  );
  return [...stacks].map(([id, [first, ...rest]]) => {
    if (!rest.length) return first;
    const { who, at } = first;
    const label = `${game.players.names[who]}'s stack of ${rest.length + 1}`;
    return { who, id, at, label, tag: `×${rest.length + 1}` };
  });
}

/** How far down and across its space a mover stands, and how many stand in its row. */
function spot(layout, place, count) {
  if (count > MOST_IN_A_RING) {
    const abreast = Math.ceil(Math.sqrt(count));
    const rows = Math.ceil(count / abreast);
    const down = 0.5 + (Math.floor(place / abreast) - (rows - 1) / 2) / abreast;
    return [down, ((place % abreast) + 0.5) / abreast, abreast];
  }
  // On a labelled space a mover stands low, and leaves the name clear.
  if (layout.style === "loop" && !layout.isDense)
    return [0.8, 0.2 + (place * 0.62) / Math.max(2, count - 1)];
  const angle = (2 * Math.PI * place) / count + Math.PI * (count > 2 ? 1.25 : 1);
  const reach = count > 1 ? 0.24 : 0;
  return [0.5 + reach * Math.sin(angle), 0.5 + reach * Math.cos(angle)];
}

export function movers(table, layout, crowds) {
  // In one order wherever they stand, so that a mover is seen to slide.
  return [...crowds.values()]
    .flat()
    .sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }))
    .map((each) => mover(table, layout, each, crowds.get(each.at)));
}

function mover(table, layout, each, crowd) {
  const [row, column] = layout.cells.get(each.at);
  const [down, across, abreast] = spot(layout, crowd.indexOf(each), crowd.length);
  const playable = each.isPiece && targetProps(table, each.id, each.label);
  return h(
    `${playable ? "button" : "span"}.mover`,
    {
      key: each.id,
      role: playable ? null : "img",
      "aria-label": `${each.label} on ${table.game.spaces[each.at].label}`,
      ...playable,
      class: [...(playable?.class ?? []), crowd.length > 1 && "crowded", abreast && "in-rows"],
      style: {
        top: `${(100 * (row - 1 + down)) / layout.rows}%`,
        left: `${(100 * (column - 1 + across)) / layout.columns}%`,
        "--abreast": abreast ?? null,
      },
    },
    { ...token(table.game, each.who), children: [each.number ?? initial(table.game, each.who)] },
    each.tag && h("span.tag", {}, each.tag),
  );
}
