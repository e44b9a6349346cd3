// The bar that always says who is waited for, what they can do, and what has just happened.

import { capital, entry, h, joined, select, words } from "./dom.js";
import { personName, token, valueText } from "./look.js";
import { handoverButton } from "./screen.js";
import { choicesOf } from "./targets.js";

// More moves of one kind than this are chosen from lists.
const MOST_BUTTONS = 12;
const RECENT_LINES = 3;

export function dock(table) {
  const { frame, view } = table;
  const [headline, detail] = status(table);
  const isYours = frame.actions.length > 0 || frame.handover !== null;
  const subject = view.is_over
    ? view.winners
    : frame.actions.length
      ? [view.player]
      : view.waiting_for;
  return h(
    "footer.dock",
    { class: [isYours && "yours", view.is_over && "over"], "data-decision": frame.decision },
    h(
      "ol.recent",
      { "aria-hidden": "true" },
      recent(table).map((event) => h("li", { key: event.id }, event.text)),
    ),
    h(
      ".status",
      { role: "status" },
      subject.slice(0, 4).map((who) => token(table.game, who)),
      h("div", {}, h("h2", {}, headline), detail && h("p", {}, detail)),
    ),
    h(".moves", { role: "group", "aria-label": "Moves" }, controls(table)),
  );
}

export function status(table) {
  const { game, view, frame } = table;
  const names = (players) => joined(players.map((who) => personName(game, frame.seats[who], who)));
  if (view.is_over) {
    const result = view.winners.length
      ? `${names(view.winners)} win${view.winners.length === 1 ? "s" : ""}`
      : "Nobody wins";
    return [result, `Game over: ${entry(game.ends, view.end_reason)}.`];
  }
  if (frame.handover !== null) {
    return [`Pass the screen to ${names([frame.handover])}`, "Everyone else, look away."];
  }
  if (!frame.actions.length) {
    const away = view.waiting_for.filter(
      (who) => frame.seats[who].kind !== "bot" && !frame.seats[who].online,
    );
    const detail = frame.is_stuck
      ? "A fault has stopped the game. The host can see it."
      : away.length
        ? `${names(away)} ${away.length === 1 ? "is" : "are"} not at the table.`
        : !frame.yours.length && "You are watching.";
    return [`Waiting for ${names(view.waiting_for)}`, detail];
  }
  const whose = frame.yours.length > 1 ? `${names([view.player])}: ` : "";
  const isReaction =
    view.turn > 0 && view.active_player !== view.player && view.waiting_for.length === 1;
  const question = view.prompt ?? (isReaction ? "your answer" : "your move");
  return [capital(whose + question), hint(table)];
}

function hint(table) {
  if (table.isPassing) return "You have no other choice, so this will be done for you in a moment.";
  if (table.selected) return "What will you do with it?";
  const kinds = new Set([...table.drawnTargets].map((name) => name.split(" ")[0]));
  const names = new Set(
    [...table.drawnTargets].flatMap((name) => table.targets.get(name)).map(({ name }) => name),
  );
  const purposes = [...names]
    .map((name) => entry(table.game.actions, name)?.label)
    .filter(Boolean)
    .map((label) => label.replace(/\{\w+\}/g, "…").replace(/ (with|on|to|at|in|from|for)$/, ""));
  const what = purposes.length > 0 && !table.view.prompt ? `${purposes.join(" · ")}: ` : "";
  return kinds.size > 0 && capital(`${what}pick a lit ${[...kinds].join(" or ")}.`);
}

/** The log, without the line that says where a card went straight after the line that played it. */
export function story(events) {
  return events.filter((event, n) => {
    const before = events[n - 1];
    const isEcho =
      event.kind === "move" &&
      event.what?.length === 1 &&
      before?.kind === "action" &&
      !before.what?.startsWith("choose") &&
      before.what?.split(" ").includes(event.what[0]);
    return !isEcho;
  });
}

function recent({ events }) {
  return story(events)
    .filter((event) => !["turn", "end"].includes(event.kind))
    .slice(-RECENT_LINES);
}

function controls(table) {
  const { frame, view } = table;
  if (view.is_over)
    return (
      frame.host && h("button.primary", { onclick: () => table.show("restart") }, "Play again")
    );
  if (frame.handover !== null) return handoverButton(table, frame.handover);
  if (table.selected) {
    return [
      groups(table, table.targets.get(table.selected), new Set()),
      h("button.quiet", { onclick: () => table.pick(null) }, "Back"),
    ];
  }
  // A move that is made by picking a card, a space or a piece needs no button as well.
  const picks = (name, action) =>
    !name.startsWith("player") &&
    (!name.startsWith("card") || action.choices.includes(name.split(" ").at(-1)));
  const onTable = new Set(
    [...table.drawnTargets].flatMap((name) =>
      table.targets.get(name).filter((action) => picks(name, action)),
    ),
  );
  const isAbsent = view.waiting_for.some(
    (who) => frame.seats[who].kind === "link" && !frame.seats[who].online,
  );
  return [
    groups(table, frame.actions, onTable),
    table.isPassing && h("button.quiet", { onclick: table.hold }, "Wait"),
    frame.host && isAbsent && h("button", { onclick: () => table.show("seats") }, "Invite"),
  ];
}

function groups(table, actions, onTable) {
  const byName = new Map();
  for (const action of actions) {
    if (!onTable.has(action)) byName.set(action.name, [...(byName.get(action.name) ?? []), action]);
  }
  return [...byName.values()].map((group) =>
    group.length > MOST_BUTTONS
      ? picker(table, group)
      : group.map((action) => button(table, action, actions)),
  );
}

function button(table, action, among = []) {
  const isMain = among.length === 1 || (action === among[0] && !action.choices.length);
  return h(
    "button.move",
    {
      key: action.key,
      "data-action": action.key,
      class: isMain && "primary",
      onclick: (event) => table.move(action, event),
    },
    action.label,
  );
}

/** One list for each choice, each narrowed by those before it. */
function picker(table, group) {
  const { game, picked } = table;
  const { name } = group[0];
  let left = group;
  const lists = choicesOf(game, group[0]).map((choice, n) => {
    const values = [...new Set(left.map((action) => action.choices[n]))];
    const value = values.find((each) => `${each}` === picked.get(`${name} ${n}`)) ?? values[0];
    const text = (each) =>
      group[0].choices.length === 1
        ? group.find((action) => action.choices[0] === each).label
        : valueText(game, choice.type, each);
    left = left.filter((action) => action.choices[n] === value);
    const label = words(choice.name ?? "choice");
    return h(
      "label",
      {},
      h("small", {}, label),
      select(
        label,
        `${value}`,
        values.map((each) => [`${each}`, text(each)]),
        (chosen) => {
          picked.set(`${name} ${n}`, chosen);
          table.draw();
        },
      ),
    );
  });
  return h(".picker", { key: name }, lists, button(table, left[0], left));
}
