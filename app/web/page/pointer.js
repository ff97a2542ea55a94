// The mouse, the trackpad and fingers, as the one mouse that the program knows.

const leastDrag = 8; // in CSS pixels, as the next
const wheelNotch = 100;
const zoomPerNotch = 1.3;
const nowhere = -1e5;

/** @typedef {{x: number, y: number}} Spot */

export class Pointer {
  /** @type {number | undefined} from the latest frame */
  pixelsPerNotch;
  /** @type {Map<number, Spot>} */
  #fingers = new Map();
  /** @type {"tap" | "drag" | "scroll" | "pinch"} */
  #gesture = "tap";
  #held = [false, false, false];
  #program;
  #frames;
  #keyboard;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Program} program
   * @param {{now(): void, soon(): void}} frames
   * @param {import("./keyboard.js").Keyboard} keyboard
   */
  constructor(canvas, program, frames, keyboard) {
    this.#program = program;
    this.#frames = frames;
    this.#keyboard = keyboard;
    for (const kind of /** @type {const} */ ([
      "pointerdown",
      "pointermove",
      "pointerup",
      "pointercancel",
    ])) {
      canvas.addEventListener(kind, (event) => {
        if (kind === "pointerdown") canvas.setPointerCapture(event.pointerId);
        if (event.pointerType === "touch") this.#onFinger(event);
        else this.#onMouse(event);
      });
    }
    canvas.addEventListener("pointerleave", (event) => {
      if (event.pointerType === "touch") return;
      program.move(nowhere, nowhere);
      frames.soon();
    });
    // The text field keeps the focus.
    canvas.addEventListener("mousedown", (event) => event.preventDefault());
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
  }

  /** @param {Spot} spot */
  #move({ x, y }) {
    this.#program.move(x * devicePixelRatio, y * devicePixelRatio);
    this.#frames.soon();
  }

  /**
   * @param {number} button
   * @param {boolean} down
   */
  #press(button, down, shift = false) {
    if (this.#held[button] === down) return;
    this.#held[button] = down;
    this.#program.button(button, down, shift);
    this.#frames.now();
  }

  /** @param {PointerEvent} event */
  #onMouse(event) {
    if (event.type === "pointerdown") this.#keyboard.focus();
    this.#move({ x: event.clientX, y: event.clientY });
    for (const button of this.#held.keys())
      this.#press(button, (event.buttons & (1 << button)) !== 0, event.shiftKey);
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    event.preventDefault();
    // Firefox counts in pixels once deltaY has been read before deltaMode.
    const distance =
      -event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : wheelNotch / 3);
    // A pinch on a trackpad comes as small turns with Ctrl, whose size is the zoom in hundredths.
    const pinches = event.ctrlKey && Math.abs(distance) < wheelNotch / 2;
    this.#move({ x: event.clientX, y: event.clientY });
    this.#program.wheel(distance / wheelNotch / (pinches ? Math.log(zoomPerNotch) : 1));
  }

  /**
   * The button waits until it is clear what the finger means.
   * @param {PointerEvent} event
   */
  #onFinger(event) {
    const spot = { x: event.clientX, y: event.clientY };
    if (event.type === "pointerdown") {
      this.#press(0, false);
      this.#gesture = this.#fingers.size === 0 ? "tap" : "pinch";
      this.#fingers.set(event.pointerId, spot);
      this.#move(spot);
      this.#frames.now();
    } else if (event.type === "pointermove") {
      this.#slide(event.pointerId, spot);
    } else {
      const taps = this.#gesture === "tap" && event.type === "pointerup";
      this.#fingers.delete(event.pointerId);
      if (taps) this.#press(0, true);
      this.#press(0, false);
      if (taps) this.#keyboard.offerKeys();
    }
  }

  /**
   * @param {number} finger
   * @param {Spot} to
   */
  #slide(finger, to) {
    const from = this.#fingers.get(finger);
    if (!from) return;
    /** @type {(one: Spot, other: Spot) => number} */
    const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
    if (this.#gesture === "tap") {
      if (distance(from, to) < leastDrag) return;
      const upright = Math.abs(to.y - from.y) > Math.abs(to.x - from.x);
      this.#gesture = this.pixelsPerNotch && upright ? "scroll" : "drag";
      this.#press(0, this.#gesture === "drag");
    }
    this.#fingers.set(finger, to);
    const other = [...this.#fingers.values()].find((each) => each !== to);
    if (this.#gesture === "drag") this.#move(to);
    if (this.#gesture === "scroll" && this.pixelsPerNotch) {
      this.#program.wheel(((to.y - from.y) * devicePixelRatio) / this.pixelsPerNotch);
    }
    if (this.#gesture === "pinch" && other) {
      this.#move({ x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
      const zoom = (distance(to, other) + 1) / (distance(from, other) + 1);
      this.#program.wheel(Math.log(zoom) / Math.log(zoomPerNotch));
    }
    this.#frames.soon();
  }
}
