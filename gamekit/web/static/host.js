// The bar at the top, the dialogs behind it, and what an author sees of their spec.

import { dialog, fileButton, h, select, words } from "./dom.js";
import { token } from "./look.js";
import { rulesButton } from "./rules.js";
import { recall, request } from "./server.js";

export const PACES = [
  ["2000", "Slowly"],
  ["900", "At an easy pace"],
  ["0", "At once"],
];
export const MAX_NAME_LENGTH = 24;

export function topBar(table) {
  const { host } = table.frame;
  return h(
    "header.top",
    {},
    h("img.logo", { src: "/static/icon.svg", alt: "" }),
    h("h1", {}, table.game.name),
    table.scene.turn > 0 && h("span.turn", {}, `Turn ${table.scene.turn}`),
    h(
      "nav",
      {},
      rulesButton(table),
      host &&
        h(
          "button.quiet",
          { disabled: !host.can_undo, onclick: (event) => table.hostDoes("undo", {}, event) },
          "Undo",
        ),
      host && h("button.quiet", { onclick: () => table.show("seats") }, "Seats"),
      h("button.quiet", { onclick: () => table.show("menu") }, "Menu"),
    ),
  );
}

const REMATCH = {
  planned: "A rematch is coming: the host is setting it up.",
  possible: "Stay for a rematch: when the host starts one, it opens here.",
  later: "The host has left. If they start a rematch, it opens here.",
};

const source = (texts) => h("pre", { tabindex: 0 }, texts.join("\n\n"));

function troubles(table) {
  return [
    !table.isOnline && h(".banner.bad.offline", {}, "The connection is lost. Trying again…"),
    table.complaint &&
      h(
        ".banner.bad.complaint",
        {},
        h("span", {}, table.complaint),
        h("button.quiet", { onclick: () => table.complain("") }, "Dismiss"),
      ),
  ];
}

export function banners(table) {
  const { host, notice, rematch } = table.frame;
  return h(
    ".banners",
    { "aria-live": "polite" },
    !table.showing && troubles(table),
    rematch && table.scene.result && h(".banner.rematch", {}, REMATCH[rematch]),
    notice && h(".banner.notice", {}, notice),
    host?.fault &&
      h(".banner.bad.fault", {}, h("b", {}, "A move could not be made."), source([host.fault])),
    host?.mistakes.length > 0 &&
      h(
        ".banner.bad.mistakes",
        {},
        h("b", {}, "The saved rules have a mistake. This game goes on under the old ones."),
        source(host.mistakes),
      ),
    host?.has_new_rules &&
      h(
        ".banner.new-rules",
        {},
        h("b", {}, "The rules have changed."),
        h(
          "button.primary",
          { onclick: () => table.hostDoes("replay") },
          "Replay under the new rules",
        ),
        h("button", { onclick: () => table.show("restart") }, "Start again"),
        host.warnings.length > 0 && source(host.warnings),
      ),
  );
}

export function dialogs(table) {
  const { showing } = table;
  const close = () => table.showing === showing && table.show(null);
  // A dialog hides the banners, so it must itself say that something failed.
  const open = (title, content) =>
    dialog(title, close, h(".troubles", { "aria-live": "polite" }, troubles(table)), content);
  if (showing === "seats") return table.frame.host && open("Seats and links", seats(table));
  if (showing === "menu") return open(table.game.name, menu(table));
  if (showing === "restart") {
    return open(
      "Start a new game?",
      confirmation(table, "The same people keep their seats.", "Start again", () =>
        table.hostDoes("restart"),
      ),
    );
  }
  if (showing === "close") {
    return open(
      "Close this table?",
      confirmation(table, "Its links will stop working.", "Close the table", () =>
        attempt(table, async () => {
          await request("DELETE", "table", table.token);
          location.assign("/");
        }),
      ),
    );
  }
  return showing && open(showing.title, showing.content());
}

export function confirmation(table, text, label, act, quoted) {
  const onclick = () => {
    act();
    table.show(null);
  };
  return [
    h("p", {}, text),
    quoted && source([quoted]),
    h("p", {}, "The game as it stands will be gone, unless you download it first."),
    h(
      ".row",
      {},
      h("button.primary", { onclick }, label),
      h("button", { onclick: () => download(table) }, "Download a save"),
    ),
  ];
}

export function seatChoices(bots) {
  return [
    ["here", "On this screen"],
    ["link", "By link"],
    ...bots.map((name) => [`bot ${name}`, `${words(name)} bot`]),
  ];
}

export const seatValue = (seat) => (seat.kind === "bot" ? `bot ${seat.bot}` : seat.kind);

export function seatFrom(value) {
  const [kind, bot] = value.split(" ");
  return { kind, bot };
}

function seats(table) {
  const { game, frame } = table;
  const origin = frame.host.url ?? location.origin;
  const isLocal = /^(localhost|127\.|\[::1\])/.test(new URL(origin).hostname);
  const link = (label, secret) =>
    h(
      ".link",
      {},
      h("input", {
        readonly: true,
        "aria-label": label,
        value: `${origin}/table#${secret}`,
        onfocus: ({ target }) => target.select(),
      }),
      h("button", { key: secret, onclick: copy }, "Copy"),
    );
  return [
    frame.seats.map((seat, who) =>
      h(
        ".seat-row",
        { key: who },
        h("b", {}, token(table.looks, who), game.players.names[who]),
        select(
          `Who plays ${game.players.names[who]}`,
          seatValue(seat),
          seatChoices(frame.host.bots),
          (value) => table.send({ type: "seat", player: who, ...seatFrom(value) }),
        ),
        seat.kind === "link" && link(`Link for ${game.players.names[who]}`, frame.host.links[who]),
      ),
    ),
    h(
      ".seat-row",
      {},
      h("b", {}, "Spectators"),
      link("Link for spectators", frame.host.spectators),
    ),
    h(
      "p.note",
      {},
      "Whoever has a seat's link sees its cards, so send each to one person only. ",
      isLocal && "These links work on this computer alone: to invite others, serve with --host.",
    ),
  ];
}

async function copy({ currentTarget: button }) {
  const input = button.previousElementSibling;
  input.select();
  // The clipboard API exists only on loopback and HTTPS.
  const isCopied = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  if (isCopied || document.execCommand("copy")) button.firstChild.data = "Copied";
}

function menu(table) {
  const { game, frame } = table;
  const changed = Object.entries(game.options).filter(
    ([, option]) => option.value !== option.default,
  );
  const load = (file) => {
    table.show({
      title: "Load this save?",
      content: () =>
        confirmation(table, file.name, "Load it", () =>
          attempt(table, () => request("PUT", "table/save", table.token, file)),
        ),
    });
  };
  const automation = (kind, usual, label) =>
    h(
      "label.field",
      { key: kind },
      label,
      h("input", {
        type: "checkbox",
        checked: recall(kind, usual),
        onchange: ({ target }) => table.automate(kind, target.checked),
      }),
    );
  return [
    h("p", {}, game.about),
    changed.map(([name, option]) => h("p.note", {}, `${words(name)}: ${option.value}`)),
    frame.yours.map((who) =>
      h(
        "label.field",
        { key: who },
        `Who is playing ${game.players.names[who]}?`,
        h("input", {
          value: frame.seats[who].name,
          maxlength: MAX_NAME_LENGTH,
          placeholder: "Your name",
          onchange: ({ target }) => table.send({ type: "rename", player: who, name: target.value }),
        }),
      ),
    ),
    frame.yours.length > 0 && [
      automation("passes", true, "Pass for me when I can do nothing else"),
      automation("forced", false, "Move for me when I have only one move"),
    ],
    resignButtons(table),
    frame.host && [
      h(
        "label.field",
        {},
        "Bots move",
        select("Bots move", `${frame.host.pace_ms}`, PACES, (pace) =>
          table.send({ type: "pace", pace_ms: +pace }),
        ),
      ),
      h(
        ".row",
        {},
        h("button", { onclick: () => download(table) }, "Download a save"),
        fileButton("Load a save", load),
        h("button", { onclick: () => table.show("restart") }, "Start again"),
        h("button", { onclick: () => table.show("close") }, "Close the table"),
        h("a.button", { href: "/" }, "Lobby"),
      ),
    ],
    h(
      "p.note",
      {},
      "Keys: Tab or the arrows go from move to move, Enter makes one, and Escape goes back.",
    ),
  ];
}

function resignButtons(table) {
  const { frame, looks, scene } = table;
  const able = scene.result ? [] : frame.yours.filter((who) => !scene.places[who].has_resigned);
  const button = (player) => {
    const label = frame.yours.length > 1 ? `Resign as ${looks.players[player].name}` : "Resign";
    const { epoch } = frame;
    const resign = () => {
      table.send({ type: "resign", player, epoch });
      table.show(null);
    };
    const content = () => [
      h("p", {}, "You can then no longer win. If others play on, your moves are made for you."),
      h(
        ".row",
        {},
        h("button.primary", { onclick: resign }, "Yes, resign"),
        h("button", { onclick: () => table.show(null) }, "Play on"),
      ),
    ];
    return h("button", { onclick: () => table.show({ title: `${label}?`, content }) }, label);
  };
  return able.length > 0 && h(".row", {}, able.map(button));
}

function download(table) {
  return attempt(table, async () => {
    const save = await (await request("GET", "table/save", table.token)).blob();
    const link = document.createElement("a");
    link.href = URL.createObjectURL(save);
    link.download = `${table.game.name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}-turn-${table.view.turn}.json`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  });
}

async function attempt(table, work) {
  try {
    await work();
  } catch (error) {
    table.show(null);
    table.complain(error.message);
  }
}
