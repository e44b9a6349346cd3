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

/** Its moves, or nothing while what led up to them is still being shown. */
export const movesOf = (table, name) => (table.playback.isPlaying ? null : table.targets.get(name));

/** What makes an element the button for a target, or null if it has no actions now. */
export function targetProps(table, name, label) {
  const actions = movesOf(table, name);
  if (!actions) return null;
  return {
    class: ["playable", table.selected === name && "selected"],
    "data-target": name,
    "aria-label": actions.length === 1 ? actions[0].label : `${label}: ${actions.length} moves`,
    onclick: (event) => table.pick(name, event),
  };
}
