// Ties each legal action to the things on the table that can be clicked to take it.

import { entry } from "./dom.js";

export const cardTarget = (owner, zone, card) => `card ${owner} ${zone} ${card}`;

/** A map from a target's name to its actions. */
export function findTargets(game, view, actions) {
  const targets = new Map();
  const add = (name, action) => targets.set(name, [...(targets.get(name) ?? []), action]);
  const zones = visibleZones(game, view);
  const homes = new Map();
  for (const action of actions) {
    choicesOf(game, action).forEach(({ name, type, value }, n) => {
      if (type === "card") {
        const id = `${action.name} ${n}`;
        if (!homes.has(id)) homes.set(id, likelyZones(zones, view, actions, action, n));
        for (const zone of homes.get(id)) add(cardTarget(zone.owner, zone.name, value), action);
      } else if (type === "space" || type === "player") {
        add(`${type} ${value}`, action);
      } else if (type === "number") {
        for (const space of spacesWith(game, name, value)) add(`space ${space}`, action);
      } else if (view.players.some((player) => entry(player.pieces, value))) {
        add(`piece ${value}`, action);
      }
    });
    if (!choicesOf(game, action).some(({ type }) => type === "card")) {
      for (const name of cardsNamedBy(game, view, zones, action)) add(name, action);
    }
  }
  return targets;
}

/** Each choice with its name and type. A bare `choose` declares none, so its key must tell. */
export function choicesOf(game, action) {
  const declared = entry(game.actions, action.name)?.choices ?? [];
  const keys = action.key.split(" ").slice(1);
  return action.choices.map((value, n) => {
    if (action.name !== "choose" && declared[n]) return { ...declared[n], value };
    if (typeof value === "number")
      return { type: keys[n] === `p${value}` ? "player" : "number", value };
    const type = entry(game.cards, value) ? "card" : entry(game.spaces, value) ? "space" : "";
    return { type, value };
  });
}

function spacesWith(game, fact, value) {
  if (!fact) return [];
  return Object.keys(game.spaces).filter((name) => entry(game.spaces[name].facts, fact) === value);
}

function visibleZones(game, view) {
  const spaces = Object.entries(view.spaces).map(([name, owned]) => [`space:${name}`, owned]);
  const owners = [["table", view.table], ...view.players.entries(), ...spaces];
  return owners.flatMap(([owner, { zones }]) =>
    Object.entries(zones).map(([name, zone]) => ({
      owner,
      name,
      cards: new Set(zone.cards ?? zone.known),
      isHand: isHand(game, name),
    })),
  );
}

export const isHand = (game, name) =>
  ["player", "seat"].includes(game.zones[name].of) &&
  (name === "hand" || ["owner", "team"].includes(game.zones[name].seen_by));

/** An action names a card but not where it lies, and copies of it may lie in several places. */
function likelyZones(zones, view, actions, action, n) {
  const offered = [
    ...new Set(actions.filter((each) => each.name === action.name).map((each) => each.choices[n])),
  ].filter((card) => card !== null);
  const fit = (zone) => {
    const isOwn = zone.owner === view.player;
    const isExact = zone.cards.size === offered.length;
    return action.name === "choose"
      ? isExact * 4 + isOwn * 2 + zone.isHand
      : isOwn * 4 + zone.isHand * 2 + isExact;
  };
  const hasAll = (some) => offered.every((card) => some.some((zone) => zone.cards.has(card)));
  const holders = zones.filter((zone) => hasAll([zone]));
  if (!holders.length) {
    // The cards of other zones must not light their copies in the player's own.
    const own = zones.filter((zone) => zone.owner === view.player);
    return hasAll(own) ? own : [];
  }
  const best = Math.max(...holders.map(fit));
  return holders.filter((zone) => fit(zone) === best);
}

/** An action such as "Play Shield" chooses no card, but a person will still reach for the card. */
function cardsNamedBy(game, view, zones, action) {
  const label = ` ${action.label.toLowerCase()} `;
  return zones
    .filter((zone) => zone.owner === view.player && zone.isHand)
    .flatMap((zone) =>
      [...zone.cards]
        .filter((card) => label.includes(` ${game.cards[card].label.toLowerCase()} `))
        .map((card) => cardTarget(zone.owner, zone.name, card)),
    );
}

/** The moves that a click can mean. After a piece and then a space, say, they must have both. */
export function meant(targets, selected, target) {
  if (!selected || selected === target) return targets.get(target);
  const both = targets.get(target).filter((action) => targets.get(selected).includes(action));
  const [first, second] = [selected, target].map((name) => name.split(" "));
  if (first[0] !== second[0]) return both;
  if (!both.length) return targets.get(target);
  // From b to a is not from a to b.
  const place = (action, words) => action.choices.map(String).indexOf(words.at(-1));
  return both.filter((action) => place(action, first) < place(action, second));
}

/** What makes an element the button for a target, or null if it has no actions now. */
export function targetProps(table, name, label) {
  const actions = table.targets.get(name);
  if (!actions) return null;
  table.drawnTargets.add(name);
  return {
    class: ["playable", table.selected === name && "selected"],
    "data-target": name,
    "aria-label": actions.length === 1 ? actions[0].label : `${label}: ${actions.length} moves`,
    title: actions
      .map((action) => action.label)
      .slice(0, 4)
      .join("\n"),
    onclick: (event) => table.pick(name, event),
  };
}
