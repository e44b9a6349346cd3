// The story: all of it beside the table, and on a phone the latest of it in the dock.

import { h } from "./dom.js";
import { paint } from "./look.js";

// The dock has room for so many sentences, and shows some of the others' however many are one's own.
const MOST_LATEST = 4;
const LEAST_OF_OTHERS = 2;
const MOST_NEWS = 4;

/** A card may be too small to read, or be gone again before it can be. */
function cardText(looks, { card }) {
  return card && looks.cards[card].about && h("small", {}, looks.cards[card].about);
}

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
      cardText(looks, each),
    );
  const title = "What has happened";
  return h(
    "aside.log",
    {},
    h("h2", {}, title),
    h("ol", { role: "log", tabindex: 0, "aria-label": title }, playback.story.map(line)),
  );
}

/** The latest, and earlier ones that change a number, turn up a card or speak of the reader. */
function chosen(sentences, room) {
  const isNews = ({ card, effects, is_personal }) =>
    card || is_personal || effects.some((each) => each.kind === "count" && each.change);
  const kept = new Set([...sentences.filter(isNews).slice(-MOST_NEWS), ...sentences.slice(-room)]);
  // "1 more" would take the place of the line that it hides.
  return sentences.length - kept.size === 1 ? sentences : sentences.filter((each) => kept.has(each));
}

/** What one's own move did stays until one's next, however much the others do meanwhile. */
export function latest({ looks, playback: { story, own } }) {
  const told = story.at(-1)?.is_end ? story.slice(0, -2) : story;
  const mine = own.filter((each) => told.includes(each) || each.id < story[0].id);
  const since = told.filter((each) => !each.is_heading && each.id > (own.at(-1)?.id ?? -1));
  const room = Math.max(LEAST_OF_OTHERS, MOST_LATEST - mine.length);
  // Before one's first move on this page, nothing says which of the story is still news.
  const shown = mine.length ? chosen(since, room) : since.slice(-room);
  const withCard = [...mine, ...shown].findLast((each) => each.card);
  const line = (each) =>
    h(
      "li",
      { key: each.id, class: own.includes(each) && "mine" },
      each.text,
      each === withCard && cardText(looks, each),
    );
  const hidden = since.length - shown.length;
  const more = h("button.quiet", { onclick: showAll, tabindex: -1 }, `Show ${hidden} more`);
  return h(
    "ol.recent",
    { "aria-hidden": "true" },
    mine.map(line),
    mine.length > 0 && hidden > 0 && h("li.more", {}, more),
    shown.map(line),
  );
}

const showAll = () => document.querySelector(".log").scrollIntoView();
