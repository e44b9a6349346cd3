// Enlarges a card or a space, with its text. A click does it, unless that would make a move; a
// long press, a right click or `?` always does.

import { cardTarget, face } from "./cards.js";
import { movesFor } from "./dock.js";
import { capital, entry, h } from "./dom.js";
import { paint, token } from "./look.js";
import { movesOf } from "./targets.js";

const THINGS = ".tabletop :is([data-card], [data-space], [data-at])";
const HOLD_MS = 450;
const SLIP_PIXELS = 10;

export class Inspector {
  #dialog = null;
  #press = null;
  // The click that ends a long press must do nothing, or it would play the card or shut the dialog.
  #wasHeld = false;

  constructor(table) {
    this.table = table;
    const listen = (type, heard) => addEventListener(type, heard, { capture: true });
    listen("pointerdown", (event) => this.#pressed(event));
    listen("pointermove", (event) => this.#moved(event));
    for (const type of ["pointerup", "pointercancel"]) listen(type, () => this.#release());
    listen("click", (event) => this.#clicked(event));
    listen("contextmenu", (event) => {
      if (this.#wasHeld || this.#open(event.target)) event.preventDefault();
      this.#release();
    });
    listen("keydown", (event) => {
      this.#wasHeld = false;
      if (event.key === "?") this.#open(event.target);
    });
  }

  #pressed({ target, clientX, clientY, button }) {
    this.#release();
    this.#wasHeld = false;
    if (button !== 0 || !target.closest(THINGS)) return;
    const timer = setTimeout(() => {
      this.#wasHeld = this.#open(target);
    }, HOLD_MS);
    this.#press = { timer, clientX, clientY };
  }

  #moved({ clientX, clientY }) {
    const from = this.#press;
    if (from && Math.hypot(clientX - from.clientX, clientY - from.clientY) > SLIP_PIXELS)
      this.#release();
  }

  #release() {
    clearTimeout(this.#press?.timer);
    this.#press = null;
  }

  #clicked(event) {
    if (this.#wasHeld) {
      this.#wasHeld = false;
      event.stopPropagation();
      return;
    }
    // The second half of a double click lands on a card that has just stopped being playable.
    const isAfterMove = event.timeStamp - this.table.clickedAt < HOLD_MS;
    if (!event.target.closest(".playable") && !isAfterMove) this.#open(event.target);
  }

  #open(element) {
    const thing = element.closest(THINGS);
    if (!thing) return false;
    const { card, space, at } = thing.dataset;
    if (!card) this.showSpace(space ?? at);
    else this.showCard(card, findZone(this.table.scene, thing.closest(".zone").dataset.zoneId));
    return true;
  }

  #show(title, content) {
    this.#dialog = { title, content };
    this.table.show(this.#dialog);
  }

  close() {
    if (this.#dialog && this.table.showing === this.#dialog) this.table.show(null);
  }

  showCard(name, zone) {
    const { table } = this;
    const { label, about, facts } = table.looks.cards[name];
    const place = zone.places.find((each) => each.card === name);
    const target = cardTarget(zone, place?.key ?? name);
    const player = table.scene.viewer;
    const isHeld = zone.kind === "hand" && zone.id.startsWith(`${player} `) && !table.scene.result;
    if (isHeld && !table.targets.has(target) && table.isOnline)
      table.send({ type: "why", player, card: name });
    const why = () => isHeld && table.frame.why?.card === name && table.frame.why.text;
    this.#show(label, () => [
      h(
        ".enlarged",
        {},
        face(table.looks, name),
        h(
          ".reading",
          {},
          about && h("p", {}, about),
          factList(facts),
          place?.notes.length > 0 && h("p", {}, capital(place.notes.join(", "))),
          zone.is_remembered &&
            h("p.note", {}, `Remembered: it lies face down, but you have seen it.`),
        ),
      ),
      h("p.why", { role: "status" }, why() && [h("b", {}, "You cannot play it. "), why()]),
      movesOf(table, target) && h(".moves", {}, movesFor(table, target)),
    ]);
  }

  showSpace(name) {
    const { table } = this;
    const { label, about, facts, colour, symbol } = table.looks.spaces[name];
    const target = `space ${name}`;
    this.#show(label, () => {
      const { looks, scene } = table;
      const { counters = [], zones = [] } = entry(scene.spaces, name) ?? {};
      const style = paint(colour);
      const here = scene.movers.filter((each) => each.at === name);
      return [
        h(
          ".enlarged",
          {},
          h(
            ".tile",
            { style },
            "--fill" in style && h("span.band"),
            symbol && h("span.symbol", {}, symbol),
            h("b", {}, label),
          ),
          h(
            ".reading",
            {},
            about && h("p", {}, about),
            factList([...facts, ...counters]),
            here.map((each) =>
              h("p.visitor", {}, token(looks, each.player, each.mark), `${each.label} is here`),
            ),
          ),
        ),
        zones.map((zone) => [
          h("h3", {}, `${capital(zone.label)}: ${zone.count}${zone.is_face_down ? " face down" : ""}`),
          this.#gallery(zone),
        ]),
        movesOf(table, target) && h(".moves", {}, movesFor(table, target)),
      ];
    });
  }

  showZone(zone) {
    const title = capital(zone.label) + (zone.is_remembered ? ": the cards that you remember" : "");
    this.#show(title, () => this.#gallery(zone));
  }

  /** With a pile's top first. Cards that have text are listed beside it, once each. */
  #gallery(zone) {
    const { looks } = this.table;
    const cards = zone.is_ordered ? zone.cards.toReversed() : zone.cards;
    const button = (name, key) => face(looks, name, { key, onclick: () => this.showCard(name, zone) });
    if (!cards.some((name) => looks.cards[name].about))
      return h(".gallery.medium", {}, cards.map(button));
    return [...Map.groupBy(cards, (each) => each.split("#")[0]).values()].map((alike) => {
      const [name, copies] = [alike[0], alike.length];
      const { label, about } = looks.cards[name];
      const heading = h("b", {}, label, copies > 1 && ` ×${copies}`);
      return h(".listed", { key: name }, button(name), h("div", {}, heading, h("p", {}, about)));
    });
  }
}

function findZone(scene, id) {
  const holders = [scene.table, ...scene.places, ...Object.values(scene.spaces)];
  return holders.flatMap((each) => each.zones).find((zone) => zone.id === id);
}

function factList(facts) {
  const row = ({ label, text }) => [h("dt", {}, capital(label)), h("dd", {}, text)];
  return facts.length > 0 && h("dl", {}, facts.map(row));
}
