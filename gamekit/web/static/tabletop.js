// The board or the piles in the middle, and each player's place around them.

import { board, hasRoomInside, UPRIGHT } from "./board.js";
import { pile, spread, stacked } from "./cards.js";
import { counters, shortText, telling } from "./counters.js";
import { capital, h, words } from "./dom.js";
import { die, paint, token } from "./look.js";
import { cardBoard } from "./piles.js";
import { sheet } from "./sheet.js";
import { targetProps } from "./targets.js";

const isHand = (zone) => zone.kind === "hand";

export function tabletop(table) {
  const { looks, scene, frame } = table;
  const bySeat = scene.places.toSorted((a, b) => a.seat - b.seat);
  const places = (some) => some.map((each) => place(table, each));
  const wordmark = h(".wordmark", {}, looks.title);
  const isEmptyHanded = scene.places.every((each) => !each.zones.length);
  if (looks.board && looks.board.style !== "piles") {
    const isInside = hasRoomInside(looks.board);
    const holdsCards = bySeat.some((each) => each.zones.some((zone) => isHand(zone) || zone.kind === "row"));
    // On a phone the board takes the screen, and the players would be out of sight below it.
    const seatsInside = isInside && UPRIGHT.matches && !holdsCards && bySeat.length <= 4;
    // Cards that are picked from the table lie under the board, with the hand that they go to.
    const rows = scene.table.zones.filter((zone) => zone.kind === "row");
    const own = bySeat.filter((each) => each.player === scene.viewer && each.zones.some(isHand));
    const held = own.flatMap((each) => each.zones).filter((zone) => isHand(zone) && zone.count > 0);
    const shared = middle(table, false);
    const seats = h(
      ".places",
      {},
      own.map((each) => place(table, each, rows.length > 0 ? null : stacked)),
      own.length > 0 && !isInside && shared,
      places(bySeat.filter((each) => !own.includes(each))),
      own.length === 0 && !isInside && shared,
    );
    return h(
      "main.tabletop.with-board",
      {},
      board(table, isInside && [seatsInside ? seats : wordmark, shared]),
      rows.length > 0 &&
        h(".at-hand", {}, rows.map((zone) => pile(table, zone)), held.map((zone) => stacked(table, zone))),
      !seatsInside && seats,
    );
  }
  if (looks.sheet.length > 0) {
    const seats = h(".places", {}, places(bySeat), middle(table));
    return h("main.tabletop.with-board", {}, h(".sheet-room", {}, sheet(table)), seats);
  }
  // Without cards or secrets there is no reason to turn the table as a shared screen changes hands.
  const isShared = frame.yours.length > 1 && !frame.has_secrets && isEmptyHanded;
  const own = bySeat.findIndex((each) => each.player === scene.viewer && !isShared);
  const others = [...bySeat.slice(own + 1), ...bySeat.slice(0, Math.max(0, own))];
  return h(
    "main.tabletop.without-board",
    {},
    h(".places", {}, places(others)),
    middle(table) || h(".middle", {}, wordmark),
    own >= 0 && h(".own", {}, place(table, bySeat[own])),
  );
}

function middle(table, hasRows = true) {
  const { looks, scene } = table;
  const drawn = (isRow) =>
    scene.table.zones
      .filter((zone) => (zone.count > 0 || !zone.is_stock) && (zone.kind === "row") === isRow)
      .map((zone) => pile(table, zone));
  const played = scene.places.flatMap(({ player, zones }) =>
    zones
      .filter((zone) => zone.kind === "played")
      .map((zone, _, own) => {
        const title = looks.players[player].name + (own.length > 1 ? `: ${zone.label}` : "");
        return pile(table, zone, [token(looks, player), title]);
      }),
  );
  const loose = scene.pieces.filter((each) => !each.is_on_board);
  const groups = [
    ["piles", drawn(false)],
    ["played", played],
    ["readings", [dice(table), ...loose.map((each) => piece(table, null, each)), ...counters(table, scene.table.counters)]],
    ["rows", hasRows ? drawn(true) : []],
  ].filter(([, parts]) => parts.some(Boolean));
  const onSpaces = looks.board?.style === "piles" && cardBoard(table);
  return (
    (groups.length > 0 || onSpaces) &&
    h(
      ".middle",
      {},
      groups.map(([name, parts]) => h(`.${name}`, {}, parts)),
      onSpaces,
    )
  );
}

function dice({ looks, scene: { roll, table }, playback }) {
  // Where the game keeps dice on the table, those are the ones that matter.
  if (!roll || table.counters.some((each) => each.dice.length > 0)) return null;
  const roller = looks.players[roll.player];
  return h(
    ".roll",
    {},
    h(
      ".dice",
      {},
      roll.dice.map((each, n) => die(each, `${playback.throws} ${n}`)),
    ),
    roller && h(".caption", {}, token(looks, roll.player), `${roller.name} rolled`),
  );
}

/** `hand` draws the viewer's own, unless they lie elsewhere. */
function place(table, own, hand = spread) {
  const { looks, scene, frame, playback } = table;
  const { player: who, score } = own;
  const { name, colour } = looks.players[who];
  const isViewer = who === scene.viewer;
  const isAsked = playback.isPlaying ? playback.actor === who : own.is_waited_for;
  const isLarge = (zone) => isViewer && isHand(zone);
  const isOwnRow = (zone) => isViewer && zone.kind === "row";
  const isSmall = (zone) => !isLarge(zone) && !isOwnRow(zone);
  const zones = own.zones.filter((zone) => zone.count > 0 && zone.kind !== "played");
  const canLook = !isViewer && frame.has_secrets && frame.yours.includes(who);
  const playable = targetProps(table, `player ${who}`, name);
  const things = [
    ...counters(table, own.counters.filter((each) => !looks.sheet.some((row) => row.name === each.name))),
    ...own.pieces.filter((each) => !each.is_on_board).map((each) => piece(table, who, each)),
    ...zones.filter(isSmall).map((zone) => spread(table, zone, "small")),
  ];
  const isBrief = things.length === 1 && things[0].props["data-field"] && !score;
  return h(
    "section.place",
    {
      key: who,
      "data-player": who,
      "aria-label": name,
      style: paint(colour),
      class: [isAsked && "asked", own.has_won && "winner", (!own.is_in_game || own.has_resigned) && "out"],
    },
    h(
      "header",
      {},
      h(
        `${playable ? "button" : "div"}.who`,
        playable,
        token(looks, who),
        h("span", {}, h("b", {}, name), h("small", {}, role(table, own))),
      ),
      canLook && h("button.quiet.peek", { onclick: () => table.look(who) }, "Show"),
      own.has_won && h("span.flag", { role: "img", "aria-label": "has won" }, "★"),
      isAsked &&
        h("span.waiting", { role: "img", "aria-label": "is being waited for" }, [
          h("i"),
          h("i"),
          h("i"),
        ]),
      score && h(".score", {}, h("b", {}, score.text), h("small", {}, capital(score.label))),
      isBrief && things,
    ),
    !isBrief && things.length > 0 && h(".things", {}, things),
    zones.filter(isOwnRow).map((zone) => spread(table, zone, "row")),
    hand && zones.filter(isLarge).map((zone) => hand(table, zone, "large")),
  );
}

function role({ game, frame: { seats, yours } }, { player, team, is_in_game, has_resigned }) {
  const seat = seats[player];
  const isYou = yours.length === 1 && yours[0] === player;
  return [
    seat.kind === "bot" ? `${words(seat.bot)} bot` : seat.name && game.players.names[player],
    isYou && (seat.name ? "you" : "You"),
    seat.kind !== "bot" && !seat.online && "not here",
    team && `team ${team}`,
    has_resigned ? "resigned" : !is_in_game && "out",
  ]
    .filter(Boolean)
    .join(" · ");
}

function piece(table, who, own) {
  const playable = targetProps(table, `piece ${own.key}`, own.label);
  return h(
    `${playable ? "button" : "span"}.piece`,
    { key: own.key, title: own.label, ...playable },
    own.die ? die(own.die) : token(table.looks, who, own.face || (who === null ? own.label[0].toUpperCase() : undefined)),
    telling(own.counters).filter((each) => !own.face || each.symbol !== own.face).map((each) => h("small", {}, shortText(each))),
  );
}
