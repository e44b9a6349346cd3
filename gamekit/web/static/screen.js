// Several people at one screen. A hand opens only on purpose: never by a tap or a key that was
// meant for whatever was there a moment ago.

import { h } from "./dom.js";

const CALM_MS = 800;

/** Keeps a button that opens a hand disabled until nobody has pressed anything for a moment. */
export class Latch {
  isShut = false;

  constructor(opened) {
    this.opened = opened;
    addEventListener("pointerdown", () => this.isShut && this.shut(), { capture: true });
    addEventListener("keydown", ({ key }) => this.isShut && key === "Enter" && this.shut());
  }

  shut() {
    this.isShut = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.isShut = false;
      this.opened();
    }, CALM_MS);
  }
}

export function handoverButton(table, player) {
  return h(
    "button.primary.handover",
    {
      key: player,
      disabled: table.latch.isShut,
      onclick: (event) => table.takeScreen(player, event),
    },
    `I am ${table.looks.players[player].name}`,
  );
}

export function lookDialog(table, player) {
  const name = table.looks.players[player].name;
  return {
    title: `Pass the screen to ${name}`,
    content: () => [
      h("p", {}, `This shows what only ${name} may see. Everyone else, look away.`),
      h(".row", {}, handoverButton(table, player)),
    ],
  };
}
