// When the program is called: for a frame, and for a slice of its background work. While nothing is due
// there is no timer at all.

export class Schedule {
  #program;
  #afterFrame;
  #onFault;
  #stopped = false;
  #frameRequest = 0;
  #frameTimer = 0;
  #resumeTimer = 0;
  #resumePosted = false;
  // Unlike a timer, a message is not put off when it comes in a row, or in a hidden tab.
  #channel = new MessageChannel();

  /**
   * @param {Program} program
   * @param {() => void} afterFrame
   * @param {(fault: unknown) => void} onFault after which the program is not called again
   */
  constructor(program, afterFrame, onFault) {
    this.#program = program;
    this.#afterFrame = afterFrame;
    this.#onFault = onFault;
    this.#channel.port1.onmessage = () => {
      this.#resumePosted = false;
      this.#guarded(() => program._resume());
    };
  }

  /** @param {() => void} call */
  #guarded(call) {
    try {
      if (!this.#stopped) call();
    } catch (fault) {
      this.#stopped = true;
      this.#onFault(fault);
    }
  }

  now() {
    cancelAnimationFrame(this.#frameRequest);
    clearTimeout(this.#frameTimer);
    this.#frameRequest = 0;
    this.#guarded(() => {
      const rest = this.#program.frame() * 1000;
      this.#afterFrame();
      if (rest < 20) this.soon();
      else if (rest < Infinity) this.#frameTimer = window.setTimeout(() => this.soon(), rest);
    });
  }

  soon() {
    this.#frameRequest ||= requestAnimationFrame(() => this.now());
  }

  /** @param {number} milliseconds */
  resumeIn(milliseconds) {
    clearTimeout(this.#resumeTimer);
    if (milliseconds > 0) {
      this.#resumeTimer = window.setTimeout(() => this.resumeIn(0), milliseconds);
    } else if (!this.#resumePosted) {
      this.#resumePosted = true;
      this.#channel.port2.postMessage(undefined);
    }
  }
}
