// Choosing a game, its house rules and options, and who sits where.

import { entry, fileButton, h, render, select, words } from "./dom.js";
import { MAX_NAME_LENGTH, PACES, seatChoices, seatFrom, seatValue } from "./host.js";
import { token } from "./look.js";
import { ask, recall, remember } from "./server.js";

const POLL_MS = 1000;
const ANSWER_MS = 10000;

export function openLobby(root, key) {
  return new Lobby(root, key || recall("key", "")).poll();
}

class Lobby {
  game = null;
  rules = [];
  // Those that the person has set. Null is the default, whatever an edit later makes it.
  options = new Map();
  seats = [];
  pace = "900";
  problem = "";

  constructor(root, key) {
    this.root = root;
    this.key = key;
  }

  async poll() {
    try {
      const { version } = this.lobby ?? {};
      this.lobby = await ask("GET", "lobby", this.key, undefined, AbortSignal.timeout(ANSWER_MS));
      this.trouble = "";
      const isKept = remember("key", this.key);
      // The key leaves the address bar, so that it is not passed on by mistake.
      if (location.hash && isKept) history.replaceState(null, "", "/");
      if (!entry(this.lobby.games, this.game)) this.chooseGame(Object.keys(this.lobby.games)[0]);
      else if (version !== this.lobby.version) this.refresh();
    } catch (error) {
      this.trouble = error.message;
    }
    this.draw();
    setTimeout(() => this.poll(), POLL_MS);
  }

  chooseGame(game) {
    Object.assign(this, {
      game,
      rules: [],
      options: new Map(),
      choices: null,
      seats: [],
      problem: "",
    });
    this.refresh();
  }

  async refresh() {
    const asked = (this.asked = { game: this.game, house_rules: this.rules });
    this.draw();
    const answer = await ask("POST", "choices", this.key, asked).catch((error) => error);
    if (this.asked !== asked) return;
    this.asked = null;
    this.problem = answer instanceof Error ? answer.message : "";
    if (!this.problem) {
      const { min, max, default: usual } = answer.players;
      this.choices = answer;
      this.setCount(
        Math.max(min, Math.min(max, this.seats.length || answer.preferred_players || usual)),
      );
    }
    this.draw();
  }

  setCount(count) {
    const { bots } = this.choices;
    const bot = bots.includes("search") ? "search" : bots[0];
    this.seats = Array.from({ length: count }, (_, n) => {
      const seat = this.seats[n];
      if (seat && (seat.kind !== "bot" || bots.includes(seat.bot))) return seat;
      return n ? { kind: "bot", bot } : { kind: "here" };
    });
  }

  value(name) {
    if (!this.options.has(name)) return this.choices.values[name];
    return this.options.get(name) ?? this.choices.options[name].default;
  }

  async enter(path, body) {
    if (this.isStarting) return;
    this.isStarting = true;
    try {
      const { token: secret } = await ask("POST", path, this.key, body);
      if (path === "saves" || this.seats.some((seat) => seat.kind === "link"))
        remember("invite", secret);
      location.assign(`/table#${secret}`);
    } catch (error) {
      this.problem = error.message;
    }
    // Not at once, or a double click would open two tables.
    setTimeout(() => (this.isStarting = false), this.problem ? 0 : 1000);
    this.draw();
  }

  start() {
    const changed = Object.entries(this.choices.options)
      .filter(([name, option]) => this.value(name) !== option.default)
      .map(([name]) => [name, this.value(name)]);
    this.enter("tables", {
      game: this.game,
      house_rules: this.rules,
      options: Object.fromEntries(changed),
      seats: this.seats,
      pace_ms: +this.pace,
    });
  }

  draw() {
    if (!this.lobby)
      return render(this.root, h("main.plain", {}, h("p", { role: "alert" }, this.trouble)));
    render(
      this.root,
      h(
        ".lobby",
        {},
        h(
          "header.top",
          {},
          h("img.logo", { src: "/static/icon.svg", alt: "" }),
          h("h1", {}, "gamekit"),
          h(
            "nav",
            {},
            fileButton("Open a save", (file) => this.enter("saves", file)),
          ),
        ),
        this.trouble && h(".banner.bad", { role: "alert" }, this.trouble),
        this.lobby.damaged.map((text) => h(".banner.bad.damaged", { key: text }, text)),
        h("main", {}, h(".catalogue", {}, this.tables(), this.games()), this.form()),
      ),
    );
  }

  games() {
    const onclick = (name) => () => {
      this.chooseGame(name);
      this.root.querySelector(".setup").scrollIntoView({ block: "nearest", behavior: "smooth" });
    };
    return h(
      "section",
      { key: "games" },
      h("h2", {}, "Choose a game"),
      h(
        ".games",
        {},
        Object.entries(this.lobby.games).map(([name, game], n) =>
          h(
            "button.game",
            {
              key: name,
              "data-game": name,
              "aria-pressed": `${name === this.game}`,
              onclick: onclick(name),
              style: { "--hue": (8 + n * 47) % 360 },
            },
            h("b", {}, game.title),
            name.startsWith("@") && h("span.badge", {}, "Reloads when saved"),
            h("small", {}, game.about),
          ),
        ),
      ),
    );
  }

  tables() {
    const names = { here: "this screen", link: "a link" };
    return (
      this.lobby.tables.length > 0 &&
      h(
        "section",
        { key: "tables" },
        h("h2", {}, "Carry on"),
        h(
          ".tables",
          {},
          this.lobby.tables.map((table) =>
            h(
              ".open-table",
              { key: table.token },
              h(
                "a",
                { href: `/table#${table.token}` },
                h("b", {}, table.title),
                h(
                  "small",
                  {},
                  table.is_over ? "Finished" : `Turn ${table.turn}`,
                  " · ",
                  table.seats.map((seat) => entry(names, seat) ?? seat).join(", "),
                ),
              ),
              h(
                "button.quiet",
                { "aria-label": `Close ${table.title}`, onclick: () => this.close(table) },
                "✕",
              ),
            ),
          ),
        ),
      )
    );
  }

  async close(table) {
    if (!table.is_over && !confirm(`Close this table of ${table.title}? The game will be gone.`))
      return;
    try {
      await ask("DELETE", "table", table.token);
      this.lobby.tables = this.lobby.tables.filter((each) => each.token !== table.token);
    } catch (error) {
      this.problem = error.message;
    }
    this.draw();
  }

  form() {
    const { title, about } = entry(this.lobby.games, this.game) ?? {};
    const onsubmit = (event) => {
      event.preventDefault();
      this.start();
    };
    return h(
      "form.setup",
      { key: this.game, onsubmit },
      h("h2", {}, title),
      h("p", {}, about),
      this.choices && [this.seatFields(), this.ruleFields(), this.optionFields()],
      h(
        "footer",
        {},
        this.problem && h("pre.problem", { role: "alert", tabindex: 0 }, this.problem),
        h("button.primary", { disabled: !this.choices || Boolean(this.asked) }, "Start the game"),
      ),
    );
  }

  seatFields() {
    const { players, bots } = this.choices;
    const counts = Array.from(
      { length: players.max - players.min + 1 },
      (_, n) => `${players.min + n}`,
    );
    const then = (change) => (value) => {
      change(value);
      this.draw();
    };
    return h(
      "fieldset",
      { key: "seats" },
      h("legend", {}, "Seats"),
      counts.length > 1 &&
        h(
          "label.field",
          {},
          "Players",
          select(
            "Players",
            `${this.seats.length}`,
            counts.map((n) => [n, n]),
            then((n) => this.setCount(+n)),
          ),
        ),
      this.seats.map((seat, who) =>
        h(
          ".seat-row",
          { key: who },
          h("b", {}, token(this.choices.looks, who), players.names[who]),
          select(
            `Who plays ${players.names[who]}`,
            seatValue(seat),
            seatChoices(bots),
            then((value) => Object.assign(seat, seatFrom(value))),
          ),
          seat.kind !== "bot" &&
            h("input", {
              "aria-label": `Name for ${players.names[who]}`,
              placeholder: "Name",
              value: seat.name ?? "",
              maxlength: MAX_NAME_LENGTH,
              oninput: ({ target }) => (seat.name = target.value),
            }),
        ),
      ),
      this.seats.some((seat) => seat.kind === "bot") &&
        h(
          "label.field",
          { key: "pace" },
          "Bots move",
          select("Bots move", this.pace, PACES, then((pace) => (this.pace = pace))),
        ),
    );
  }

  ruleFields() {
    const rules = Object.entries(this.choices.house_rules);
    const toggle =
      (name) =>
      ({ target }) => {
        this.rules = target.checked
          ? [...this.rules, name]
          : this.rules.filter((each) => each !== name);
        this.refresh();
      };
    return (
      rules.length > 0 &&
      h(
        "details",
        { key: "rules" },
        h("summary", {}, "House rules", h("small", {}, `${this.rules.length} of ${rules.length}`)),
        rules.map(([name, rule]) =>
          h(
            "label.field",
            { key: name },
            h("span", {}, rule.title, h("small", {}, rule.about)),
            h("input", {
              type: "checkbox",
              name,
              checked: this.rules.includes(name),
              onchange: toggle(name),
            }),
          ),
        ),
      )
    );
  }

  optionFields() {
    const options = Object.entries(this.choices.options);
    const changed = options.filter(([name, option]) => this.value(name) !== option.default);
    return (
      options.length > 0 &&
      h(
        "details",
        { key: "options" },
        h(
          "summary",
          {},
          "Options",
          h("small", {}, changed.length ? `${changed.length} changed` : "as usual"),
        ),
        options.map(([name, option]) =>
          h(
            "label.field",
            { key: name },
            h("span", {}, words(name), h("small", {}, option.about)),
            this.optionInput(name, option),
          ),
        ),
      )
    );
  }

  optionInput(name, option) {
    const value = this.value(name);
    const set = (chosen) => {
      this.options.set(name, `${chosen}` === `${option.default}` ? null : chosen);
      this.draw();
    };
    if (option.type === "bool") {
      return h("input", {
        type: "checkbox",
        name,
        checked: value,
        onchange: ({ target }) => set(target.checked),
      });
    }
    const values =
      option.type === "player"
        ? this.choices.players.names
        : entry(this.choices.types, option.type);
    if (values) return select(words(name), value, Object.entries(values), set);
    const isNumber = option.type === "number";
    return h("input", {
      type: isNumber ? "number" : "text",
      name,
      value,
      min: option.min,
      max: option.max,
      oninput: ({ target }) => set(target.value),
      // A field inside a closed section cannot show the browser's complaint.
      oninvalid: ({ target }) => (target.closest("details").open = true),
    });
  }
}
