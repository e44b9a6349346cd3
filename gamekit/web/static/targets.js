// The things on the table that can be clicked to make a move.

/** A map from a target's name to its actions. */
export function findTargets({ scene, actions }) {
  const targets = Object.entries(scene.question?.targets ?? {});
  return new Map(targets.map(([name, moves]) => [name, moves.map((n) => actions[n])]));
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

/** Whether a click on it only begins a move, or with what is selected ends one. */
export function routeOf({ frame, selected }, name) {
  const { routes, targets } = frame.scene.question;
  const own = targets[name].map((n) => routes[n]);
  const ends = own.some((route) => route?.[0] === selected && route[1] === name);
  const starts = own.some((route) => route?.[0] === name);
  return { starts, ends, isOffered: starts || ends || own.some((route) => !route) };
}

/** Its moves, or nothing while what led up to them is still being shown. */
export function movesOf(table, name) {
  const actions = !table.playback.isPlaying && table.targets.get(name);
  return actions && (table.selected === name || routeOf(table, name).isOffered) ? actions : null;
}

/** What makes an element the button for a target, or null if it has no actions now. */
export function targetProps(table, name, label) {
  const actions = movesOf(table, name);
  if (!actions) return null;
  const { starts, ends } = routeOf(table, name);
  const isSelected = table.selected === name;
  const isWhole = actions.length === 1 && !starts;
  return {
    class: ["playable", isSelected && "selected", starts && "starts", ends && "ends", table.selected && starts && !ends && "resting"],
    "data-target": name,
    "aria-label": isWhole ? actions[0].label : `${label}: ${actions.length} move${actions.length > 1 ? "s" : ""}`,
    onclick: (event) => table.pick(name, event),
  };
}
