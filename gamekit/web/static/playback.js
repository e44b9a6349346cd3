// Shows what has happened one sentence at a time. The table on screen may therefore be a little
// behind the server's: each sentence's effects are made on a copy of the last scene, until the
// next scene takes its place.

import { entry } from "./dom.js";
import { fly } from "./flights.js";

const STILL = matchMedia("(prefers-reduced-motion: reduce)");
const MOST_SENTENCES = 300;
// With so many sentences waiting, play runs at twice the speed; with the most, it jumps to the end.
const SENTENCES_TO_HURRY = 10;
const MOST_WAITING = 80;
const MS = { roll: 600, step: 190, jump: 550, carry: 420, count: 250, glance: 350, letter: 20 };

export class Playback {
  scene = null;
  story = [];
  // The sentences of this screen's last move, and the first that came with the latest news.
  own = [];
  freshFrom = Infinity;
  // By a counter's id, how it last changed.
  changes = new Map();
  // Who is acting, and the mover that is under way.
  actor = null;
  walker = null;
  throws = 0;
  isPlaying = false;

  #waiting = [];
  #heard = 0;
  #mover = null;
  #readAt = 0;
  // Counts interruptions, so that a run which wakes after one knows to stop.
  #run = 0;

  /** `settled` is called when the table on screen has caught up with the server's. */
  constructor(table, settled) {
    this.table = table;
    this.settled = settled;
  }

  /** The next sentences tell of a move that this screen has just made. */
  expectOwn(player) {
    this.#mover = player;
  }

  take({ scene, story, new_story, fresh }) {
    const sentences = story.map((each) => ({ ...each, id: this.#heard++ }));
    const news = sentences.slice(sentences.length - fresh);
    if (new_story) {
      this.#stop();
      this.#waiting = [];
      this.story = [];
      this.own = [];
      this.changes.clear();
    }
    if (news.length) this.#findOwn(news);
    if (news.length || new_story) this.freshFrom = news[0]?.id ?? Infinity;
    this.#waiting.push(...sentences, { scene });
    // Another's hand must not linger when a shared screen changes hands.
    const isOthers = this.scene?.viewer !== scene.viewer && this.table.frame.has_secrets;
    const isUnwatched = STILL.matches || document.hidden || this.#waiting.length > MOST_WAITING;
    if (new_story || isOthers || isUnwatched || !(sentences.length || this.isPlaying)) this.#finish();
    else if (!this.isPlaying) this.#play();
  }

  skip() {
    this.#finish();
    this.settled();
  }

  #findOwn(news) {
    if (this.#mover === null) return;
    const end = news.findIndex((each) => each.is_heading || ![null, this.#mover].includes(each.who));
    const own = end < 0 ? news : news.slice(0, end);
    if (own.length) own[0].begins = own;
    for (const each of own) each.isOwn = true;
    this.#mover = null;
  }

  #stop() {
    this.#run++;
    this.isPlaying = false;
    this.walker = null;
  }

  #finish() {
    this.#stop();
    for (const next of this.#waiting.splice(0)) {
      if (next.scene) this.scene = next.scene;
      else this.#tell(next);
      for (const effect of next.effects ?? []) this.#note(effect);
    }
  }

  #tell(sentence) {
    this.story = [...this.story, sentence].slice(-MOST_SENTENCES);
    if (sentence.begins) this.own = [];
    if (sentence.isOwn) this.own.push(sentence);
    this.actor = sentence.who ?? this.actor;
  }

  /** What an effect leaves on screen even after the next scene has come. */
  #note({ kind, counter, change }) {
    if (kind === "roll") this.throws++;
    if (kind === "count" && change) this.changes.set(counter.id, { text: change, id: this.#heard++ });
  }

  async #play() {
    const run = this.#run;
    const pause = async (milliseconds) => {
      this.table.draw();
      await new Promise((wake) => setTimeout(wake, this.#hurried(milliseconds)));
      return run === this.#run;
    };
    this.isPlaying = true;
    // The session is still taking the frame in, and is not ready to draw.
    await null;
    while (run === this.#run && this.#waiting.length) {
      const [next] = this.#waiting;
      if (next.scene) {
        this.scene = this.#waiting.shift().scene;
        continue;
      }
      const unread = next.begins ? 0 : this.#readAt - performance.now();
      if (unread > 0 && !(await pause(unread))) return;
      this.#tell(this.#waiting.shift());
      const reading = MS.glance + MS.letter * next.text.length * (next.isOwn ? 2 : 1);
      this.#readAt = performance.now() + (next.is_heading ? 0 : reading);
      this.scene = { ...structuredClone(this.scene), question: null };
      for (const milliseconds of this.#steps(next.effects)) if (!(await pause(milliseconds))) return;
    }
    if (run === this.#run) this.skip();
  }

  #hurried(milliseconds) {
    return milliseconds / (1 + Math.floor(this.#waiting.length / SENTENCES_TO_HURRY));
  }

  /** Makes the effects on the scene, and between them yields how long to wait. */
  *#steps(effects) {
    const { scene } = this;
    let flying = [];
    for (const [n, effect] of effects.entries()) {
      const isLastOfKind = effects[n + 1]?.kind !== effect.kind;
      this.#note(effect);
      if (effect.kind === "roll") scene.roll = effect.roll;
      if (effect.kind === "count") count(scene, effect);
      if (effect.kind === "walk") yield* this.#walk(effect);
      if (effect.kind === "carry") {
        fly(this.table.looks, effect, this.#hurried(MS.carry));
        takeCards(scene, effect);
        flying.push(effect);
      }
      // Cards of one deal, or two dice, go together. A card that moves on must land first.
      const movesOn = flying.some((each) => each.destination.id === effects[n + 1]?.source?.id);
      if (effect.kind === "walk" || !(isLastOfKind || movesOn)) continue;
      yield MS[effect.kind];
      for (const each of flying) putCards(scene, each);
      flying = [];
    }
  }

  *#walk({ mover: id, path }) {
    const mover = this.scene.movers.find((each) => each.id === id);
    if (!mover) return;
    this.walker = path.length > 1 ? id : null;
    for (const space of path) {
      mover.at = space;
      showSpace(space);
      yield path.length > 1 ? MS.step : MS.jump;
    }
    this.walker = null;
  }
}

/** On a small screen the board may not all be in sight. It scrolls, but the page stays put. */
function showSpace(name) {
  const tabletop = document.querySelector(".tabletop");
  const space = tabletop?.querySelector(`[data-space="${CSS.escape(name)}"]`);
  if (!space) return;
  const [room, box] = [tabletop, space].map((each) => each.getBoundingClientRect());
  const top = Math.min(0, box.top - room.top) + Math.max(0, box.bottom - room.bottom);
  tabletop.scrollBy({ top, behavior: "smooth" });
}

function holdings(scene, space) {
  if (!entry(scene.spaces, space))
    scene.spaces = { ...scene.spaces, [space]: { counters: [], zones: [] } };
  return scene.spaces[space];
}

function count(scene, { counter, space }) {
  const pieces = [scene, ...scene.places].flatMap((each) => each.pieces);
  const isOld = (each) => each.id === counter.id;
  if (space) {
    const own = holdings(scene, space);
    own.counters = [...own.counters.filter((each) => !isOld(each)), counter];
    own.counters = own.counters.filter((each) => !each.is_empty);
    return;
  }
  for (const owner of [scene.table, ...scene.places, ...pieces])
    owner.counters = owner.counters.map((each) => (isOld(each) ? counter : each));
}

/** A space's zone is left out of a scene while it is empty. */
function findZone(scene, wanted) {
  const space = /^space:(\S+)/.exec(wanted.id)?.[1];
  const owners = space ? [holdings(scene, space)] : [scene.table, ...scene.places];
  const found = owners.flatMap((each) => each.zones).find((zone) => zone.id === wanted.id);
  if (!found && space) owners[0].zones.push(wanted);
  return found ?? wanted;
}

function takeCards(scene, { source, destination, count, cards }) {
  const zone = findZone(scene, source);
  zone.count = Math.max(0, zone.count - count);
  for (const card of cards) {
    const place = zone.cards.lastIndexOf(card);
    if (place >= 0) zone.cards.splice(place, 1);
  }
  // Unseen cards may have been any of them.
  if (!cards.length) zone.cards = [];
  zone.is_remembered &&= zone.cards.length > 0;
  zone.last = destination.is_stock ? (cards.at(-1) ?? null) : null;
}

function putCards(scene, { destination, count, cards }) {
  const zone = findZone(scene, destination);
  zone.count += count;
  if (!zone.is_face_down) zone.cards.push(...cards);
  // A new trick clears away what was left of the last.
  const alike = scene.places.flatMap((place) => place.zones);
  for (const each of alike) if (each.name === zone.name) each.last = null;
}
