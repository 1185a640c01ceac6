// Which drill comes next: one that was missed a while ago, or else a new one.

import { bytesOf, games } from "../history/games.js";
import { replayOf, reviews } from "../review/library.js";
import { post } from "../solver.js";
import { attempts } from "./attempts.js";

export const MISTAKES = "my mistakes";
const GAP = 3; // other drills before a missed one comes back
const MOST_DEALS = 5; // in search of a drill that has not been tried

export class Course {
  /** The attempts at this course's drills, oldest first. */
  tried = [];
  #signal;
  #sources = []; // games with mistakes that are not yet drills
  #own = []; // drills from mistakes
  #missed = []; // the pattern of each mistake
  #coming = null;

  /** `topic` is one of the `patterns`, or MISTAKES. The signal ends all its work. */
  static async begun(topic, patterns, signal) {
    const course = Object.assign(new Course(), { topic });
    course.#signal = signal;
    course.tried = attemptsAt(topic, await attempts());
    if (topic === MISTAKES) await course.#findMistakes(patterns);
    return course;
  }

  /** The drill, or null if there are no mistakes to learn from. */
  async next() {
    const due = this.#waiting().find(({ place }) => place < this.tried.length - GAP);
    if (due) return this.#again(due);
    const coming = this.#coming ?? this.#fresh();
    this.#coming = null;
    const drill = await coming;
    // The one after it is made while the player thinks.
    this.#coming = drill && this.#fresh(drill);
    this.#coming?.catch(() => {}); // it fails again when its turn comes
    const [early] = drill ? [] : this.#waiting();
    return early ? this.#again(early) : drill;
  }

  /** The drills whose latest attempt was a miss, oldest first. */
  #waiting() {
    const latest = new Map(this.tried.map((each, place) => [each.task, { ...each, place }]));
    return [...latest.values()].filter(({ board }) => board).sort((a, b) => a.place - b.place);
  }

  async #again({ task, pattern, source, board }) {
    const turned = await post("turned", board, { signal: this.#signal });
    return { task, pattern, source, isAgain: true, ...turned };
  }

  async #fresh(shown) {
    const options = { signal: this.#signal, patient: Boolean(shown) };
    const isNew = ({ task }) =>
      task !== shown?.task && !this.tried.some((attempt) => attempt.task === task);
    while (!this.#own.some(isNew) && this.#sources.length) {
      const { id, bytes } = this.#sources.pop();
      const { drills } = await post("mistakes", new Blob([await bytes()]), options);
      this.#own = drills.map((drill) => ({ ...drill, source: id, isOwn: true }));
    }
    if (this.#own.some(isNew)) return this.#own.find(isNew);
    // When the player's own boards are done, their patterns go on, as often as each was missed.
    const [pattern, source] =
      this.topic === MISTAKES
        ? [this.#missed[Math.floor(Math.random() * this.#missed.length)], "patterns"]
        : [this.topic, null];
    for (let deals = 1; pattern; deals++) {
      const drill = await post("drill", pattern, options);
      if (isNew(drill) || deals === MOST_DEALS) return { ...drill, source };
    }
    return null;
  }

  /** The latest game comes first, and one whose mistakes have all been tried is passed over. */
  async #findMistakes(patterns) {
    const sources = await sourcesOfMistakes();
    const countTried = (id) =>
      new Set(this.tried.filter(({ source }) => source === id).map(({ task }) => task)).size;
    this.#sources = sources.filter(({ id, tally }) => !tally || countTried(id) < tally.mistakes);
    this.#missed = sources.flatMap(({ tally }) =>
      patterns.flatMap((pattern) => Array(tally?.patterns[pattern] ?? 0).fill(pattern)),
    );
  }
}

export const attemptsAt = (topic, all) =>
  all.filter(({ pattern, source }) => (topic === MISTAKES ? source : pattern === topic));

/** The reviews and finished games that have a mistake, or are not judged yet. Oldest first. */
export async function sourcesOfMistakes() {
  const [played, reviewed] = await Promise.all([games(), reviews()]);
  const ofGame = ({ id, tally, saved }) => ({ id, added: id, tally, bytes: () => bytesOf(saved) });
  const ofReview = (entry) => ({ ...entry, bytes: async () => (await replayOf(entry.id)).bytes });
  return [...played.filter(({ facts }) => facts.result).map(ofGame), ...reviewed.map(ofReview)]
    .filter(({ tally }) => !tally || tally.mistakes)
    .sort((one, other) => (one.added < other.added ? -1 : 1));
}
