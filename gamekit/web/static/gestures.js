// Dragging a piece to its target, and zooming the board. Both can be done with buttons too.

import { h } from "./dom.js";

const SLIP_PIXELS = 10;
const MOST_ZOOM = 4;
const ZOOM_STEP = 1.6;

export class Gestures {
  zoom = 1;
  #drag = null;
  #pinch = null;

  constructor(table) {
    this.table = table;
    addEventListener("pointerdown", (event) => this.#pressed(event));
    addEventListener("pointermove", (event) => this.#moved(event));
    addEventListener("pointerup", (event) => this.#dropped(event));
    addEventListener("pointercancel", () => this.#letGo());
    addEventListener("touchstart", (event) => this.#touched(event), { passive: true });
    addEventListener("touchmove", (event) => this.#pinched(event), { passive: true });
  }

  buttons() {
    const button = (sign, label, factor, isAtLimit) =>
      h("button", { "aria-label": label, disabled: isAtLimit, onclick: () => this.#zoomBy(factor) }, sign);
    return h(
      ".zoom",
      {},
      button("−", "Zoom out", 1 / ZOOM_STEP, this.zoom === 1),
      button("+", "Zoom in", ZOOM_STEP, this.zoom === MOST_ZOOM),
    );
  }

  /** A loop has nothing in its middle, so there it goes towards the viewer's own mover. */
  #zoomBy(factor) {
    const { movers, viewer } = this.table.scene;
    const own = movers.find((each) => each.player === viewer)?.at;
    const isFirst = this.zoom === 1;
    this.#zoomTo(this.zoom * factor);
    const space = own && isFirst && document.querySelector(`.loop [data-space="${CSS.escape(own)}"]`);
    if (space) space.scrollIntoView({ block: "center", inline: "center" });
  }

  /** The point of the board that is at `about` on the screen stays there. */
  #zoomTo(zoom, about) {
    const [room, board] = [".board-room", ".board"].map((each) => document.querySelector(each));
    const [view, before] = [room, board].map((each) => each.getBoundingClientRect());
    const [x, y] = about ?? [view.x + view.width / 2, view.y + view.height / 2];
    this.zoom = zoom < 1.05 ? 1 : Math.min(zoom, MOST_ZOOM);
    this.table.draw();
    const after = board.getBoundingClientRect();
    const scale = after.width / before.width;
    room.scrollBy(after.x + (x - before.x) * scale - x, after.y + (y - before.y) * scale - y);
  }

  #touched({ touches, target }) {
    const isPinch = touches.length === 2 && target.closest(".board-room");
    this.#pinch = isPinch ? this.zoom / spread(touches) : null;
    if (isPinch) this.#letGo();
  }

  #pinched({ touches }) {
    if (!this.#pinch || touches.length !== 2) return;
    const [a, b] = touches;
    this.#zoomTo(this.#pinch * spread(touches), [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2]);
  }

  #pressed({ target, clientX, clientY, button, isPrimary }) {
    this.#letGo();
    const source = button === 0 && isPrimary && target.closest(".board .starts");
    if (source) this.#drag = { source, name: source.dataset.target, clientX, clientY, ghost: null };
  }

  #moved({ clientX, clientY }) {
    const drag = this.#drag;
    if (!drag) return;
    if (!drag.ghost) {
      if (Math.hypot(clientX - drag.clientX, clientY - drag.clientY) < SLIP_PIXELS) return;
      drag.ghost = ghostOf(drag.source);
      this.table.selected = drag.name;
      this.table.draw();
    }
    Object.assign(drag.ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
  }

  #dropped({ clientX, clientY }) {
    const drag = this.#drag;
    this.#letGo();
    if (!drag?.ghost) return;
    // The browser follows a drag with a click on what the drag began on.
    const swallow = (event) => event.stopPropagation();
    addEventListener("click", swallow, { capture: true });
    setTimeout(() => removeEventListener("click", swallow, { capture: true }));
    const under = document.elementsFromPoint(clientX, clientY).find((each) => each.matches(".ends"));
    if (under) this.table.pick(under.dataset.target);
  }

  #letGo() {
    this.#drag?.ghost?.remove();
    this.#drag = null;
  }
}

const spread = ([a, b]) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;

/** A copy of the piece, outside the tree that is redrawn. */
function ghostOf(source) {
  const standing = document.querySelector(`.mover[data-at="${CSS.escape(source.dataset.space ?? "")}"]`);
  const piece = source.querySelector(".figurine, .stone, .token, .letter, .disc, .house") ?? standing?.firstChild ?? source;
  const ghost = document.createElement("div");
  ghost.className = "dragged";
  ghost.style.setProperty("--cell", `${source.getBoundingClientRect().width}px`);
  ghost.append(piece.cloneNode(true));
  document.body.append(ghost);
  return ghost;
}
