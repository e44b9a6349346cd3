// A score sheet: a row for each box, and a column for each player.

import { capital, h } from "./dom.js";
import { token } from "./look.js";
import { targetProps } from "./targets.js";

export function sheet(table) {
  const { looks, scene } = table;
  const cell = ({ name, key, label }, { player, counters }) => {
    const text = counters.find((each) => each.name === name)?.text;
    const playable = player === scene.viewer && targetProps(table, `row ${key}`, label);
    return h("td", { key: player }, playable ? h("button", playable, "+") : text);
  };
  const heading = ({ player }) =>
    h("th", { key: player, scope: "col", "aria-label": looks.players[player].name }, token(looks, player));
  return h(
    "table.sheet",
    { "aria-label": "Score sheet" },
    h("tr", {}, h("td"), scene.places.map(heading)),
    looks.sheet.map((row) =>
      h(
        "tr",
        { key: row.name },
        h("th", { scope: "row" }, capital(row.label)),
        scene.places.map((place) => cell(row, place)),
      ),
    ),
  );
}
