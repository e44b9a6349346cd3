// Playing by keyboard. Every move is a button, so Tab and Enter need no help.

const MOVES = ".tabletop .playable, .moves button:enabled";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Returns what to call after a redraw, to put the focus back if its button has gone. */
export function listenToKeys(back) {
  let isTyping = false;
  addEventListener("pointerdown", () => (isTyping = false));
  addEventListener("keydown", (event) => {
    isTyping = true;
    if (event.target.closest("dialog, input, select, pre, .log") || event.altKey || event.metaKey)
      return;
    // A key that is held down must not play the whole game.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (event.key === "Escape") back();
    if (event.key in ARROWS && step(...ARROWS[event.key])) event.preventDefault();
  });
  return () => {
    // Never onto a handover, where one Enter too many would open the next person's hand.
    if (isTyping && document.activeElement === document.body)
      document.querySelector(`:is(${MOVES}):not(.handover)`)?.focus();
  };
}

/** To the nearest move in that direction. */
function step(across, down) {
  const moves = [...document.querySelectorAll(MOVES)];
  const from = document.activeElement;
  let best = moves.includes(from) ? from : moves[0];
  if (best === from) {
    let least = Infinity;
    const here = from.getBoundingClientRect();
    for (const move of moves) {
      const there = move.getBoundingClientRect();
      const [x, y] = [there.x - here.x, there.y + there.height / 2 - here.y - here.height / 2];
      const [along, aside] = [x * across + y * down, Math.abs(x * down + y * across)];
      // A focused card is lifted a little, which is no reason to count its neighbours as below it.
      const isAhead = along > (down ? here.height / 2 : 2);
      if (isAhead && along + 3 * aside < least) [best, least] = [move, along + 3 * aside];
    }
  }
  best?.focus();
  return Boolean(best);
}
