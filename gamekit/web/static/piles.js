// A board whose spaces only hold cards, drawn as piles of those cards.

import { laid } from "./cards.js";
import { entry, h } from "./dom.js";
import { paint } from "./look.js";
import { meant, movesOf, targetProps } from "./targets.js";

export function cardBoard(table) {
  const { board, spaces } = table.looks;
  const drawn = Object.entries(spaces).filter(([, { at }]) => at);
  return h(
    ".card-board",
    { class: board.rows === 1 && "shallow", style: { "--columns": board.columns }, role: "group", "aria-label": "Board" },
    drawn.map(([name, look]) => stack(table, name, look)),
  );
}

function stack(table, name, { label, at: [row, column], colour }) {
  const { zones = [] } = entry(table.scene.spaces, name) ?? {};
  const target = `space ${name}`;
  // Cards cover the space, so it is a button only when it is bare or one of them is on its way.
  const isWanted = movesOf(table, target) && table.selected?.startsWith("card ");
  const canLand = isWanted ? meant(table.targets, table.selected, target).length > 0 : !zones.length;
  const landing = canLand && targetProps(table, target, label);
  return h(
    ".stack",
    { key: name, style: { "grid-area": `${row} / ${column}`, ...paint(colour) } },
    !zones.length && h("span.card.vacant", { "data-space": name, role: "img", "aria-label": label }, label),
    zones.map((zone) => laid(table, zone, label)),
    landing && h("button.landing", landing),
  );
}
