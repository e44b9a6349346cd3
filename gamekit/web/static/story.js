// The story: all of it beside the table, and on a phone the latest of it in the dock.

import { h } from "./dom.js";
import { paint } from "./look.js";

const MOST_LATEST = 3;
// With no move of one's own above them, there is room for more.
const MOST_LATEST_ALONE = 4;

export function story({ looks, playback }) {
  const line = (each) =>
    h(
      "li",
      {
        key: each.id,
        class: [
          each.is_heading && "heading",
          each.is_end && "end",
          each.id >= playback.freshFrom && "fresh",
          playback.own.includes(each) && "mine",
        ],
        style: paint(each.is_heading && looks.players[each.who]?.colour),
      },
      each.text,
    );
  const title = "What has happened";
  return h(
    "aside.log",
    {},
    h("h2", {}, title),
    h("ol", { role: "log", tabindex: 0, "aria-label": title }, playback.story.map(line)),
  );
}

/** What one's own move did stays until one's next, however much the others do meanwhile. */
export function latest({ playback: { story, own } }) {
  const told = story.at(-1)?.is_end ? story.slice(0, -2) : story;
  const mine = own.filter((each) => told.includes(each) || each.id < story[0].id);
  const since = told.filter((each) => !each.is_heading && each.id > (own.at(-1)?.id ?? -1));
  const most = mine.length ? MOST_LATEST : MOST_LATEST_ALONE;
  const line = (each) => h("li", { key: each.id, class: own.includes(each) && "mine" }, each.text);
  const more = h("button.quiet", { onclick: showAll }, `… ${since.length - most} more`);
  return h(
    "ol.recent",
    { "aria-hidden": "true" },
    mine.map(line),
    mine.length > 0 && since.length > most && h("li.more", {}, more),
    since.slice(-most).map(line),
  );
}

const showAll = () => document.querySelector(".log").scrollIntoView();
