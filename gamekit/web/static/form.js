// A move that is put together in steps: a row for each choice, and controls for the one being made.
// Each control sends the key of the move so far, and the server keeps it aside until it is whole.

import { h, select } from "./dom.js";

// More things than this are picked from a list.
const MOST_BUTTONS = 30;

export function form(table, { rows, now, sort, picked, options, least, most, done }, canCancel) {
  const { actions } = table.frame;
  const [things, finish] = [actions.slice(0, options.length), actions[options.length]];
  const isOnTable = new Set(
    [...table.targets].filter(([name]) => name.startsWith("card ")).flatMap(([, each]) => each),
  );
  const send = (key) => (event) => table.move({ key }, event);
  // Two quick taps may well be two picks, and either can be put back.
  const pick = (key) => (sort === "set" ? () => table.move({ key }) : send(key));
  const typed = () => table.picked.get("amount") ?? finish.key.split(" ").at(-1);
  const submit = (event) => {
    event.preventDefault();
    const key = sort === "amount" ? finish.key.replace(/\S+$/, +typed()) : finish.key;
    table.move({ key });
  };
  const offered = things.map((action, n) => [action, options[n]]).filter(([a]) => !isOnTable.has(a));
  const controls = () => [
    picked.map(({ text, key }, n) =>
      h(
        "button.chip.picked",
        { key: `picked ${n}`, type: "button", "aria-label": `Put back ${text}`, onclick: send(key) },
        `${text} ✕`,
      ),
    ),
    offered.length > MOST_BUTTONS
      ? select(rows[now].label || "Choice", "", [["", "Choose…"], ...offered.map(([a, text]) => [a.key, text])], (key) =>
          table.move({ key }),
        )
      : offered.map(([{ key }, text]) =>
          h("button.chip.move", { key, type: "button", "data-action": key, onclick: pick(key) }, text),
        ),
    sort === "amount" && [
      h("input", {
        key: `amount ${now}`,
        type: "number",
        required: true,
        min: least,
        max: most,
        value: typed(),
        "aria-label": rows[now].label || "Amount",
        oninput: ({ target }) => table.picked.set("amount", target.value),
      }),
      least !== null && h("small", {}, `${least.toLocaleString("en")} to ${most.toLocaleString("en")}`),
    ],
  ];
  // A second click on Next must not confirm the row that has taken its place.
  const guard = (event) => table.isSecondClick(event) && event.preventDefault();
  return h(
    "form.steps",
    { onsubmit: submit },
    h(
      ".settled",
      {},
      rows.map(({ label, text, reopen }, n) =>
        n < now &&
          h(
            "button.quiet",
            { key: n, type: "button", title: "Change", onclick: send(reopen) },
            h("small", {}, label),
            text,
          ),
      ),
    ),
    h(".now", {}, rows[now].label && h("b", {}, rows[now].label), controls()),
    h(
      ".ending",
      {},
      rows.length > now + 1 &&
        h("small", {}, `Then: ${rows.slice(now + 1).map(({ label }) => label.toLowerCase()).join(", ")}`),
      canCancel && h("button.quiet", { type: "button", onclick: send("cancel") }, "Cancel"),
      sort !== "one" &&
        h("button.primary", { class: finish && "move", disabled: !finish, onclick: guard }, done),
    ),
  );
}
