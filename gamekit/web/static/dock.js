// The bar that always says who is waited for, what they can do, and what has just happened.

import { capital, h, joined, select } from "./dom.js";
import { form } from "./form.js";
import { token } from "./look.js";
import { handoverButton } from "./screen.js";
import { latest } from "./story.js";

// More moves of one action than this are chosen from lists, if the scene gives any.
const MOST_BUTTONS = 12;

const waitedFor = ({ places }) => places.filter((each) => each.is_waited_for).map((each) => each.player);

// Any-time actions are on offer with no question, until one of them is begun.
const isAsked = ({ question }) => Boolean(question && (!question.is_aside || question.form));

export function dock(table) {
  const { frame, scene, playback } = table;
  const [headline, detail, subject] = status(table);
  const isYours = !playback.isPlaying && (isAsked(scene) || frame.handover !== null);
  const progress = isYours && scene.question?.progress;
  return h(
    "footer.dock",
    {
      class: [isYours && "yours", scene.result && "over", playback.isPlaying && "playing"],
      "data-decision": playback.isPlaying ? null : frame.decision,
    },
    latest(table),
    h(
      ".status",
      { role: "status" },
      subject.slice(0, 4).map((who) => token(table.looks, who)),
      h(
        "div",
        {},
        h("h2", {}, headline, progress && [" ", h("span.badge.progress", {}, progress)]),
        detail && h("p", {}, detail),
      ),
    ),
    scene.result && standings(table, scene.result),
    h(".moves", { role: "group", "aria-label": "Moves" }, controls(table)),
  );
}

/** A headline, a line beneath it, and the players whom they are about. */
export function status(table) {
  const { scene, frame, playback } = table;
  const names = (players) => joined(players.map((who) => table.looks.players[who].name));
  const waiting = waitedFor(scene);
  if (scene.result) {
    const { winners, headline, reason } = scene.result;
    const [why, who] = playback.story.slice(-2);
    const told = who?.is_end ? [who.text, why.text] : [headline, capital(reason)];
    return [...told, winners];
  }
  if (playback.isPlaying) {
    const { actor, story } = playback;
    const heading = story.findLast((each) => each.is_heading)?.text ?? "Setting up";
    const last = story.at(-1);
    return [heading, last && !last.is_heading && last.text, actor === null ? [] : [actor]];
  }
  if (frame.handover !== null) {
    return [`Pass the screen to ${names([frame.handover])}`, "Everyone else, look away.", waiting];
  }
  if (!isAsked(scene)) {
    const away = waiting.filter((who) => frame.seats[who].kind !== "bot" && !frame.seats[who].online);
    const detail = frame.is_stuck
      ? "A fault has stopped the game. The host can see it."
      : away.length
        ? `${names(away)} ${away.length === 1 ? "is" : "are"} not at the table.`
        : !frame.yours.length && "You are watching.";
    return [`Waiting for ${names(waiting)}`, detail, waiting];
  }
  const whose = frame.yours.length > 1 ? `${names([scene.viewer])}: ` : "";
  return [capital(whose + scene.question.text), hint(table), [scene.viewer]];
}

function hint({ isPassing, selected, scene, frame }) {
  if (isPassing) return `All you can do is “${frame.actions[0].label}”, which will play itself in a moment.`;
  const starts = Object.values(scene.question.routes).some(([first]) => first === selected);
  if (selected) return starts ? "Where to?" : "What will you do with it?";
  const { hint, targets } = scene.question;
  const playsCard = Object.keys(targets).some((each) => each.startsWith("card "));
  return playsCard ? `${hint} Hold a card to read it.`.trim() : hint;
}

function standings(table, { standings, winners }) {
  const labels = standings[0].figures.map((each) => each.label);
  return h(
    "table.standings",
    { "aria-label": "How everyone stood" },
    labels.length > 0 &&
      h("tr", {}, h("td", { colspan: 2 }), labels.map((each) => h("th", {}, capital(each)))),
    standings.map(({ player, rank, figures }) =>
      h(
        "tr",
        { key: player, class: winners.includes(player) && "won" },
        h("td", {}, winners.includes(player) ? "★" : rank),
        h("th", { scope: "row" }, token(table.looks, player), table.looks.players[player].name),
        figures.map((each) => h("td", {}, each.text)),
      ),
    ),
  );
}

function controls(table) {
  const { frame, scene, playback } = table;
  if (playback.isPlaying) {
    const onclick = (event) => table.isSecondClick(event) || playback.skip();
    const { question } = frame.scene;
    const open = question?.is_aside && !question.form ? question.groups.flatMap((each) => each.moves) : [];
    return [
      open.length <= MOST_BUTTONS && open.map((n) => button(table, frame.actions[n], [])),
      h("button.quiet.skip", { onclick }, "Skip"),
    ];
  }
  if (scene.result)
    return frame.host && h("button.primary", { onclick: () => table.show("restart") }, "Play again");
  if (frame.handover !== null) return handoverButton(table, frame.handover);
  if (scene.question?.form) return form(table, scene.question.form, frame.can_cancel);
  if (table.selected) {
    return [
      movesFor(table, table.selected),
      h("button.quiet", { onclick: () => table.pick(null) }, "Back"),
    ];
  }
  const isAbsent = waitedFor(scene).some(
    (who) => frame.seats[who].kind === "link" && !frame.seats[who].online,
  );
  return [
    scene.question?.groups.map((group) => offer(table, group, group.buttons, frame.actions)),
    table.isPassing && h("button.quiet", { onclick: table.hold }, "Wait"),
    frame.host && isAbsent && h("button", { onclick: () => table.show("seats") }, "Invite"),
  ];
}

/** The controls for all that can be done with one thing on the table. */
export function movesFor(table, target) {
  const { targets, groups, routes } = table.scene.question;
  const among = table.targets.get(target);
  const from = table.selected === target && table.from;
  // A move that begins here is finished on the board.
  const fits = (n) => (from ? routes[n]?.[0] === from : table.selected !== target || !routes[n]);
  const within = (group) => group.moves.filter((n) => targets[target].includes(n) && fits(n));
  return groups.map((group) => offer(table, group, within(group), among));
}

function offer(table, group, moves, among) {
  if (moves.length > MOST_BUTTONS && group.lists.length) return picker(table, group, moves);
  return moves.map((n) => button(table, table.frame.actions[n], among));
}

function button(table, action, among) {
  const isAside = table.frame.scene.question.is_aside;
  const isMain = among.length === 1 || (action === among[0] && !action.choices.length);
  const onclick = (event) => {
    table.inspector.close();
    table.move(action, event);
  };
  const props = { key: action.key, "data-action": action.key, class: isAside ? "any-time" : isMain && "primary", onclick };
  return h("button.move", props, action.label);
}

/** One list for each choice, each narrowed by those before it. */
function picker(table, group, moves) {
  const { picked, frame } = table;
  const { name } = frame.actions[moves[0]];
  const places = new Map(group.moves.map((move, place) => [move, place]));
  let left = moves;
  const lists = group.lists.map(({ label, texts }, n) => {
    const choice = (move) => `${frame.actions[move].choices[n]}`;
    const options = new Map(left.map((move) => [choice(move), texts[places.get(move)]]));
    const id = `${name} ${n}`;
    const value = options.has(picked.get(id)) ? picked.get(id) : choice(left[0]);
    left = left.filter((move) => choice(move) === value);
    const changed = (chosen) => {
      picked.set(id, chosen);
      table.draw();
    };
    return h("label", {}, h("small", {}, label), select(label, value, [...options], changed));
  });
  const action = frame.actions[left[0]];
  return h(".picker", { key: name }, lists, button(table, action, [action]));
}
