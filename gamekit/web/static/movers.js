// The players and pieces that stand on the board.

import { entry, h } from "./dom.js";
import { sign, token } from "./look.js";
import { targetProps } from "./targets.js";

// So many fit round a space. A larger crowd stands in rows.
const MOST_IN_A_RING = 4;

/** How far down and across its space a mover stands, and how many stand in its row. */
function spot(layout, place, count) {
  if (count > MOST_IN_A_RING) {
    const abreast = Math.ceil(Math.sqrt(count));
    const rows = Math.ceil(count / abreast);
    const down = 0.5 + (Math.floor(place / abreast) - (rows - 1) / 2) / abreast;
    return [down, ((place % abreast) + 0.5) / abreast, abreast];
  }
  // On a labelled space a mover stands low, and leaves the name clear.
  if (layout.style === "loop")
    return [layout.isDense ? 0.86 : 0.8, 0.2 + (place * 0.62) / Math.max(2, count - 1)];
  const angle = (2 * Math.PI * place) / count + Math.PI * (count > 2 ? 1.25 : 1);
  const reach = count > 1 ? 0.24 : 0;
  return [0.5 + reach * Math.sin(angle), 0.5 + reach * Math.cos(angle)];
}

export function movers(table, layout) {
  // In one order wherever they stand, so that a mover is seen to slide.
  const all = table.scene.movers.toSorted((a, b) =>
    a.id.localeCompare(b.id, "en", { numeric: true }),
  );
  const crowds = new Map(all.map(({ at }) => [at, []]));
  for (const each of all) crowds.get(each.at).push(each);
  return all.map((each) => mover(table, layout, each, crowds.get(each.at)));
}

function mover(table, layout, each, crowd) {
  const [row, column] = layout.cells.get(each.at);
  const [down, across, abreast] = spot(layout, crowd.indexOf(each), crowd.length);
  // On a drawn board it stands to one side of whatever the space shows.
  const aside = layout.style === "drawn" && entry(table.scene.spaces, each.at) ? 0.25 : 0;
  const playable = each.id.startsWith("piece") && targetProps(table, each.id, each.label);
  // It covers its space, so it shows for it that the space can be clicked.
  const beneath = layout.style === "drawn" && !aside && targetProps(table, `space ${each.at}`, "");
  const isSingledOut = !aside && (table.selected === `space ${each.at}` || table.scene.question?.spaces.includes(each.at));
  return h(
    `${playable ? "button" : "span"}.mover`,
    {
      key: each.id,
      role: playable ? null : "img",
      "data-at": each.at,
      "aria-label": `${each.label} on ${table.looks.spaces[each.at].label}`,
      ...playable,
      class: [
        ...(playable?.class ?? []),
        beneath && !beneath.class.includes("resting") && "on-lit",
        isSingledOut && "singled-out",
        crowd.length > 1 && "crowded",
        abreast && "in-rows",
        table.playback.walker === each.id && "walking",
      ],
      style: {
        top: `${(100 * (row - 1 + down + aside / 3)) / layout.rows}%`,
        left: `${(100 * (column - 1 + across - aside)) / layout.columns}%`,
        "--abreast": abreast ?? null,
      },
    },
    token(table.looks, each.player, sign(each.symbol) || each.number || each.mark),
    each.tag && h("span.tag", {}, each.tag),
  );
}
