// When to pass, or to make their only move, for someone who can do nothing else.
//
// The page sends an ordinary move, so the server cannot tell it from a click, and nor can anyone
// else. What is left is timing: the pause is drawn from how long this person takes when they do
// have a choice. An absent player passes in neither case.

const MOST_SAMPLES = 20;
const LONGEST_MS = 15000;
const USUAL_MS = [1200, 3500];

export class Pauses {
  samples = [];

  considered(milliseconds) {
    this.samples = [...this.samples, Math.min(milliseconds, LONGEST_MS)].slice(-MOST_SAMPLES);
  }

  /** The usual range counts as one sample, so it gives way as real ones come in. */
  next() {
    const sample = this.samples[Math.floor(Math.random() * (this.samples.length + 1))];
    const [least, most] = sample === undefined ? USUAL_MS : [sample * 0.8, sample * 1.25];
    return least + Math.random() * (most - least);
  }
}
