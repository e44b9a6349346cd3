// Cards on their way across the table. They fly above the page, which knows nothing of them.

import { back, face } from "./cards.js";
import { render } from "./dom.js";

const MOST_SHOWN = 5;
const USUAL_WIDTH = 64;

export function fly(looks, { source, destination, count, cards }, milliseconds) {
  const shown = Math.min(count, MOST_SHOWN);
  const lag = shown > 1 ? (milliseconds * 0.3) / (shown - 1) : 0;
  for (let n = 0; n < shown; n++) {
    const name = cards.at(n - shown);
    const ends = [spot(source, name), spot(destination)];
    if (!ends.every(Boolean)) return;
    const flight = document.createElement("div");
    flight.className = "flight";
    flight.ariaHidden = "true";
    flight.style.setProperty("--card", `${USUAL_WIDTH}px`);
    render(flight, name ? face(looks, name) : back());
    document.body.append(flight);
    const duration = milliseconds - lag * (shown - 1);
    const timing = { duration, delay: n * lag, easing: "ease-in-out", fill: "both" };
    flight.animate(ends, timing).onfinish = () => flight.remove();
  }
}

/** A keyframe over the card, or its zone, or for a zone that is not drawn its owner. */
function spot({ id }, name) {
  const find = (within, attribute, value) =>
    within?.querySelector(`[data-${attribute}="${CSS.escape(value)}"]`);
  const [owner] = id.split(" ");
  const tabletop = document.querySelector(".tabletop");
  const zone = find(tabletop, "zone-id", id);
  const card = (name && find(zone, "card", name)) || zone?.querySelector(":last-child > .card, .pile > .card");
  const holder = find(tabletop, "player", owner) ?? find(tabletop, "space", owner.replace("space:", ""));
  const box = (card ?? holder ?? tabletop?.querySelector(".middle"))?.getBoundingClientRect();
  if (!box) return null;
  return {
    left: `${box.left + box.width / 2}px`,
    top: `${box.top + box.height / 2}px`,
    scale: card ? Math.min(box.width / USUAL_WIDTH, 2) : 0.6,
  };
}
