// One page at one table: what it knows, what a click does, and when it is drawn.

import { UPRIGHT } from "./board.js";
import { dock, status } from "./dock.js";
import { h, render } from "./dom.js";
import { Gestures } from "./gestures.js";
import { tabletop } from "./tabletop.js";
import { banners, confirmation, dialogs, topBar } from "./host.js";
import { Inspector } from "./inspector.js";
import { listenToKeys } from "./keys.js";
import { paint } from "./look.js";
import { Pauses } from "./passing.js";
import { patched } from "./patches.js";
import { Playback } from "./playback.js";
import { Latch, lookDialog } from "./screen.js";
import { connect, recall, remember } from "./server.js";
import { story } from "./story.js";
import { findTargets, meant, routeOf } from "./targets.js";

const DOUBLE_CLICK_MS = 400;
// Messages that the person need not hear about if they are lost.
const INCIDENTAL = ["ping", "rematch"];

export function openTable(root, token) {
  render(root, h("main.plain", {}, h("p", {}, "Joining the table…")));
  return new Session(root, token);
}

const isStillAsked = (move, frame) =>
  move.decision === frame.decision && frame.view.waiting_for.includes(move.player);

class Session {
  playback = new Playback(this, () => this.caughtUp());
  inspector = new Inspector(this);
  gestures = new Gestures(this);
  picked = new Map();
  // How long this person takes when they could decline, and over any real choice.
  pauses = { passes: new Pauses(), forced: new Pauses() };
  latch = new Latch(() => this.draw());
  selected = null;
  // What was picked before that, if the two still leave a choice.
  from = null;
  showing = null;
  complaint = "";
  isOnline = false;
  // Whether the page is about to make this person's only move.
  isPassing = false;
  // The question that this page has answered, until the next is asked.
  answered = null;
  // The move that was on its way when the connection dropped.
  inDoubt = null;
  isPlanningRematch = false;
  clickedAt = -Infinity;
  tookScreenAt = -Infinity;

  constructor(root, token) {
    this.root = root;
    this.token = token;
    this.refocus = listenToKeys(() => this.pick(null));
    this.transmit = connect(token, {
      received: (message) => this.receive(message),
      dropped: (unanswered) => this.dropped(unanswered),
    });
    UPRIGHT.onchange = () => this.draw();
    if (recall("invite") === token) this.showing = "seats";
    remember("invite", null);
  }

  /** Returns whether it went, and tells the person if not. */
  send(message) {
    const isSent = this.transmit(message);
    if (isSent) this.complaint = "";
    else this.complain("There is no connection to the table, so that was not done.");
    return isSent;
  }

  dropped(unanswered) {
    this.inDoubt = unanswered.findLast(({ type }) => type === "move") ?? this.inDoubt;
    if (unanswered.some(({ type }) => type !== "move" && !INCIDENTAL.includes(type)))
      this.complaint = "The connection was lost, so your last change may not have been made.";
    this.isOnline = this.isPlanningRematch = false;
    this.question = this.answered = null;
    this.hold();
    if (!this.frame)
      render(this.root, h("main.plain", {}, h("p", {}, "The table does not answer. Trying again…")));
  }

  receive(message) {
    if (message.type === "goodbye") {
      clearTimeout(this.passTimer);
      this.frame = null;
      document.title = "gamekit";
      render(this.root, h("main.plain", {}, h("p", { role: "alert" }, message.text)));
      return;
    }
    if (message.type === "frame") this.take(message);
    if (message.type === "refused") this.refused(message);
    this.draw();
  }

  take(frame) {
    // A card that one person was reading is not for the next.
    if (frame.view.player !== this.view?.player) this.inspector.close();
    frame.scene = patched(this.frame?.scene, frame.scene);
    this.looks = frame.looks ?? this.looks;
    this.rules = frame.rules ?? this.rules;
    this.game = frame.game ?? this.game;
    if (frame.handover !== null && frame.handover !== this.frame?.handover) this.latch.shut();
    this.frame = frame;
    this.view = frame.view;
    this.isOnline = true;
    this.targets = findTargets(frame);
    this.playback.take(frame);
    const question = `${frame.decision} ${this.view.player} ${frame.actions.length} ${frame.steps_taken}`;
    if (question === this.question) return;
    this.question = question;
    this.askedAt = performance.now();
    this.selected = this.answered = null;
    // A number that is being typed outlasts what others do meanwhile.
    if (!frame.scene.question?.form || frame.steps_taken !== this.stepsTaken) this.picked.clear();
    this.stepsTaken = frame.steps_taken;
    this.planOnlyMove();
    if (this.inDoubt && isStillAsked(this.inDoubt, frame) && !this.isPassing)
      this.complaint = "The connection was lost before your move arrived. Make it again.";
    this.inDoubt = null;
  }

  get scene() {
    return this.playback.scene;
  }

  /** Only now does the person see the question, so an automatic answer must not come sooner. */
  caughtUp() {
    this.askedAt = performance.now();
    if (this.isOnline) this.planOnlyMove();
    this.draw();
  }

  planOnlyMove() {
    const { actions, automatic, is_undone, scene } = this.frame;
    const kind = automatic ? "passes" : "forced";
    clearTimeout(this.passTimer);
    // A move that was just taken back would otherwise make itself again.
    const isOnly = actions.length === 1 && !scene.question.is_aside && !scene.question.form;
    this.isPassing = isOnly && recall(kind, automatic) && (automatic || !is_undone);
    if (this.isPassing && !this.playback.isPlaying)
      this.passTimer = setTimeout(() => this.move(actions[0]), this.pauses[kind].next());
  }

  /** `kind` is "passes" or "forced". */
  automate(kind, isOn) {
    remember(kind, isOn);
    if (this.isOnline) this.planOnlyMove();
    this.draw();
  }

  refused({ text, source, misfit, stale }) {
    this.answered = null;
    this.playback.expectOwn(null);
    if (!misfit) {
      this.complaint = stale ? "" : text;
      return;
    }
    const label =
      misfit > 1
        ? `Keep the first ${misfit - 1 === 1 ? "move" : `${misfit - 1} moves`}`
        : "Go back to the start";
    this.showing = {
      title: "The game does not fit the new rules",
      content: () =>
        confirmation(this, text, label, () => this.hostDoes("replay", { stop_at: misfit }), source),
    };
  }

  /** The answer to a first click can come back before the second, which would hit the next question. */
  isSecondClick(event) {
    if (!event) return false;
    const isKey = event.detail === 0;
    if (isKey && event.timeStamp - this.tookScreenAt < DOUBLE_CLICK_MS) return true;
    // Not every phone counts taps, and a long run of clicks is meant.
    const isHasty = event.timeStamp - this.clickedAt < DOUBLE_CLICK_MS;
    if (event.detail === 2 || (isHasty && (event.detail > 2 || event.pointerType === "touch")))
      return true;
    this.clickedAt = event.timeStamp;
    return false;
  }

  move(action, event) {
    if (this.answered === this.question || this.isSecondClick(event)) return;
    const { decision, automatic, actions, scene } = this.frame;
    const move = { type: "move", player: this.view.player, action: action.key, decision };
    if (!this.send(move)) return;
    const couldDecline =
      actions.some((each) => each.name === "pass") || this.view.active_player !== this.view.player;
    const taken = performance.now() - this.askedAt;
    const isAsked = !scene.question.is_aside;
    if (isAsked && !automatic && !this.isPassing && couldDecline) this.pauses.passes.considered(taken);
    if (isAsked && actions.length > 1) this.pauses.forced.considered(taken);
    if (!automatic) this.playback.expectOwn(move.player);
    this.answered = this.question;
    this.draw();
  }

  pick(target, event) {
    const actions = target && meant(this.targets, this.selected, target);
    const { starts, ends } = target ? routeOf(this, target) : {};
    // The two clicks of a move may come as quickly as those of a double click.
    if (actions?.length === 1 && (ends || !starts)) return this.move(actions[0], ends ? null : event);
    if (!starts && !ends && this.isSecondClick(event)) return;
    this.from = ends ? this.selected : null;
    this.selected = this.selected === target ? null : target;
    this.draw();
    if (this.selected && (ends || !starts)) this.root.querySelector(".moves button")?.focus({ preventScroll: true });
  }

  /** Asks first, since whoever clicked may not be that player. */
  look(player) {
    this.latch.shut();
    this.show(lookDialog(this, player));
  }

  takeScreen(player, event) {
    if (this.isSecondClick(event) || !this.send({ type: "look", player })) return;
    this.tookScreenAt = event.timeStamp;
    this.show(null);
  }

  hostDoes(type, details, event) {
    if (!this.isSecondClick(event)) this.send({ type, epoch: this.frame.epoch, ...details });
  }

  hold = () => {
    clearTimeout(this.passTimer);
    this.isPassing = false;
    this.draw();
  };

  show(dialog) {
    this.showing = dialog;
    this.draw();
  }

  complain(text) {
    this.complaint = text;
    this.draw();
  }

  draw() {
    if (!this.frame) return;
    this.tellOfRematch();
    const list = this.root.querySelector(".log ol");
    const isAtEnd = !list || list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    const isBusy = !this.isOnline || this.answered === this.question;
    const style = paint(this.looks.players[this.scene.viewer]?.colour);
    render(
      this.root,
      h(
        ".table",
        { class: isBusy && "busy", style: { "--own": style["--fill"] } },
        topBar(this),
        banners(this),
        tabletop(this),
        dock(this),
        story(this),
      ),
      dialogs(this),
    );
    if (isAtEnd) this.root.querySelector(".log ol").scrollTop = 1e9;
    document.title = `${status(this)[0]} · ${this.game.name}`;
    if (this.shownQuestion !== this.question && !this.playback.isPlaying) {
      this.root.querySelector(".tabletop .playable")?.scrollIntoView({ block: "nearest" });
      this.shownQuestion = this.question;
    }
    this.refocus();
  }

  tellOfRematch() {
    const is_planned = this.showing === "restart";
    if (is_planned !== this.isPlanningRematch && this.transmit({ type: "rematch", is_planned }))
      this.isPlanningRematch = is_planned;
  }
}
