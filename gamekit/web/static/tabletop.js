// The board or the piles in the middle, and each player's place around them.

import { board, hasRoomInside } from "./board.js";
import { pile, spread } from "./cards.js";
import { counters } from "./counters.js";
import { entry, h, words } from "./dom.js";
import { amount, die, paint, playerColour, standsOn, token, valueText } from "./look.js";
import { pieceType } from "./movers.js";
import { isHand, targetProps } from "./targets.js";

export function tabletop(table) {
  const { game, view } = table;
  const bySeat = [...view.players.keys()].sort(
    (a, b) => view.players[a].seat - view.players[b].seat,
  );
  const places = (players) => players.map((who) => place(table, who));
  if (Object.values(game.spaces).some((space) => space.at)) {
    const isInside = hasRoomInside(game);
    return h(
      "main.tabletop.with-board",
      {},
      board(table, isInside && [wordmark(game), middle(table)]),
      h(".places", {}, places(bySeat), !isInside && middle(table)),
    );
  }
  // Without cards or secrets there is no reason to turn the table as a shared screen changes hands.
  const isShared =
    table.frame.yours.length > 1 && !table.frame.has_secrets && !Object.keys(game.cards).length;
  const own = bySeat.indexOf(isShared ? null : view.player);
  const others = [...bySeat.slice(own + 1), ...bySeat.slice(0, Math.max(0, own))];
  return h(
    "main.tabletop.without-board",
    {},
    h(".places", {}, places(others)),
    middle(table) || h(".middle", {}, wordmark(game)),
    own >= 0 && h(".own", {}, place(table, view.player)),
  );
}

/** Without its house rules, which the bar at the top lists. */
const wordmark = (game) => h(".wordmark", {}, game.name.split(" + ")[0]);

/** A player's ordered, public pile is what they have played, so it lies in the middle. */
const isPlayed = (game, name) =>
  game.zones[name].ordered && game.zones[name].seen_by === "everyone" && !isHand(game, name);

function middle(table) {
  const { game, view } = table;
  const piles = Object.entries(view.table.zones)
    .filter(([name, zone]) => zone.count > 0 || game.zones[name].seen_by !== "nobody")
    .map(([name, zone]) => pile(table, "table", name, zone));
  const hasSeveral =
    Object.keys(view.players[0].zones).filter((name) => isPlayed(game, name)).length > 1;
  const title = (who, name) => [
    token(game, who),
    view.players[who].name + (hasSeveral ? `: ${game.zones[name].label}` : ""),
  ];
  const played = view.players.flatMap((player, who) =>
    Object.entries(player.zones)
      .filter(([name]) => isPlayed(game, name))
      .map(([name, zone]) => pile(table, who, name, zone, title(who, name))),
  );
  const groups = [
    ["piles", piles],
    ["played", played],
    ["readings", [dice(table), ...counters(table, ["table"], view.table.state)]],
  ].filter(([, parts]) => parts.some(Boolean));
  return (
    groups.length > 0 &&
    h(
      ".middle",
      {},
      groups.map(([name, parts]) => h(`.${name}`, {}, parts)),
    )
  );
}

function dice(table) {
  const { events, game } = table;
  const last = events.findLastIndex((event) => event.kind === "roll" && event.turn > 0);
  if (last < 0) return null;
  const first = events.findLastIndex(
    (event, n) => n < last && ["action", "turn"].includes(event.kind),
  );
  const rolls = events
    .slice(first + 1, last + 1)
    .filter((event) => event.kind === "roll")
    .slice(-6);
  const { who } = events[last];
  return h(
    ".roll",
    {},
    h(
      ".dice",
      {},
      rolls.map((event) => die(event.amount, event.what, { key: event.id })),
    ),
    h(".caption", {}, token(game, who), `${game.players.names[who]} rolled`),
  );
}

function place(table, who) {
  const { game, view, frame } = table;
  const [player, seat] = [view.players[who], frame.seats[who]];
  const isOwn = who === view.player;
  const isAsked = view.waiting_for.includes(who);
  const hasWon = view.winners.includes(who);
  const fields = counters(table, ["player", "seat"], player.state, who);
  const size = (name) => (isOwn && isHand(game, name) ? "large" : "small");
  const zones = Object.entries(player.zones).filter(
    ([name, zone]) => zone.count > 0 && !isPlayed(game, name),
  );
  const drawn = (wanted) =>
    zones
      .filter(([name]) => size(name) === wanted)
      .map(([name, zone]) => spread(table, who, name, zone, wanted));
  const canLook = !isOwn && frame.has_secrets && frame.yours.includes(who);
  const playable = targetProps(table, `player ${who}`, player.name);
  const things = [...fields, ...pieces(table, who), ...drawn("small")].filter(Boolean);
  const isBrief = things.length === 1 && things[0].props["data-field"] && !showsScore(table);
  return h(
    "section.place",
    {
      key: who,
      "data-player": who,
      "aria-label": player.name,
      style: paint(playerColour(game, who)),
      class: [isAsked && "asked", hasWon && "winner", !player.in_game && "out"],
    },
    h(
      "header",
      {},
      h(
        `${playable ? "button" : "div"}.who`,
        playable,
        token(game, who),
        h("span", {}, h("b", {}, player.name), h("small", {}, role(table, who, seat))),
      ),
      canLook && h("button.quiet.peek", { onclick: () => table.look(who) }, "Show"),
      hasWon && h("span.flag", {}, "★ Winner"),
      isAsked &&
        h(
          "span.waiting",
          { role: "img", "aria-label": "is being waited for" },
          h("i"),
          h("i"),
          h("i"),
        ),
      showsScore(table) &&
        h(".score", {}, h("b", {}, amount(view.scores[who])), h("small", {}, "score")),
      isBrief && things,
    ),
    !isBrief && things.length > 0 && h(".things", {}, things),
    drawn("large"),
  );
}

function role({ view, frame }, who, seat) {
  const player = view.players[who];
  const isYou = frame.yours.length === 1 && frame.yours[0] === who;
  return [
    seat.kind === "bot" ? `${words(seat.bot)} bot` : seat.name,
    isYou && (seat.name ? "you" : "You"),
    seat.kind !== "bot" && !seat.online && "not here",
    player.team !== null && `team ${player.team + 1}`,
    !player.in_game && "out",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Not if it only repeats a counter, or only says who won. */
function showsScore({ game, view }) {
  if (!view.scores) return false;
  const repeats = game.fields.some(
    (field) =>
      !field.quiet &&
      view.players.every((player, who) => entry(player.state, field.name) === view.scores[who]),
  );
  const isBare =
    view.is_over && view.scores.every((score, who) => score === +view.winners.includes(who));
  return (
    !isBare &&
    !(repeats && (view.is_over || !Object.keys(game.cards).length || view.scores.some(Boolean)))
  );
}

/** Those that are not on the board. */
function pieces(table, who) {
  const { game, view } = table;
  return Object.entries(view.players[who].pieces).map(([name, state]) => {
    const type = pieceType(game, name);
    const fields = game.fields.filter((field) => field.of === type);
    if (standsOn(game, [type], state)) return null;
    const label = game.types[type][name];
    const playable = targetProps(table, `piece ${name}`, label);
    const face = fields.find(
      (field) => field.type === "number" && field.min === 1 && field.max !== null,
    );
    const rest = fields
      .filter((field) => field !== face && !field.quiet)
      .map((field) => [field, entry(state, field.name)])
      .filter(([, value]) => value !== null && value !== false)
      .map(([field, value]) =>
        h(
          "small",
          {},
          value === true ? field.label : valueText(game, field.type, value, field.unit),
        ),
      );
    return h(
      `${playable ? "button" : "span"}.piece`,
      { key: name, title: label, ...playable },
      face ? die(entry(state, face.name), face.max) : token(game, who),
      rest,
    );
  });
}
