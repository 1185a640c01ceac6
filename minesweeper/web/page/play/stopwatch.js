// A game's clock. Its times are those of `performance.now()`, which events carry too.

export class Stopwatch {
  #seconds = 0;
  #since = null;

  at(time = performance.now()) {
    return this.#seconds + (this.#since === null ? 0 : Math.max(time - this.#since, 0) / 1000);
  }

  set(seconds) {
    this.#seconds = seconds;
    this.#since &&= performance.now();
  }

  run(isRunning, time = performance.now()) {
    if (isRunning === (this.#since !== null)) return;
    this.#seconds = this.at(time);
    this.#since = isRunning ? time : null;
  }
}
