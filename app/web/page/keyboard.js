// Keys, typed and composed text, and the clipboard. They all pass through one unseen text field, which
// follows the caret so that an input method shows its candidates there.
import { element } from "./parts.js";

export const onMac = /^(Mac|iP)/.test(navigator.platform);

// The codes of app/ui/keys.h.
const [shift, control, alt] = [1, 2, 4];
/** @type {Record<string, number>} */
const named = {
  Escape: 256,
  Enter: 257,
  Tab: 258,
  Backspace: 259,
  Delete: 261,
  ArrowRight: 262,
  ArrowLeft: 263,
  ArrowDown: 264,
  ArrowUp: 265,
  PageUp: 266,
  PageDown: 267,
  Home: 268,
  End: 269,
  F1: 290,
  F2: 291,
  F4: 293,
  F8: 297,
  F9: 298,
  F10: 299,
  " ": 32,
};
/** @type {Record<string, string>} */
const punctuation = {
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Comma: ",",
  Slash: "/",
};
/** @type {Record<string, [string, number]>} what Command and an arrow do on a Mac */
const toEdge = {
  ArrowLeft: ["Home", 0],
  ArrowRight: ["End", 0],
  ArrowUp: ["Home", control],
  ArrowDown: ["End", control],
};

/**
 * The key in that place on a US keyboard, and the modifiers as the program counts them.
 * @param {KeyboardEvent} event
 * @returns {[number, number]}
 */
function strokeOf(event) {
  const shifted = event.shiftKey ? shift : 0;
  if (onMac && event.metaKey && event.key in toEdge) {
    const [key, modifier] = toEdge[event.key];
    return [named[key], modifier | shifted];
  }
  const letter = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1] ?? punctuation[event.code] ?? "\0";
  const place = named[event.key] ?? letter.charCodeAt(0);
  // AltGr only chooses a character, though Windows reports it as Ctrl and Alt.
  if (!onMac && (event.getModifierState("AltGraph") || (event.ctrlKey && event.altKey)))
    return [0, 0];
  const withControl = onMac
    ? event.metaKey || (event.altKey && event.key in named && event.key !== " ")
    : event.ctrlKey;
  const withAlt = onMac ? event.ctrlKey : event.altKey;
  return [place, shifted | (withControl ? control : 0) | (withAlt ? alt : 0)];
}

export class Keyboard {
  #field = element("typing", HTMLTextAreaElement);
  #program;
  #drawNow;

  /**
   * @param {Program} program
   * @param {() => void} drawNow a browser allows copying, full screen and dialogs only during an event
   */
  constructor(program, drawNow) {
    this.#program = program;
    this.#drawNow = drawNow;
    const field = this.#field;
    addEventListener("keydown", (event) => this.#onKey(event));
    addEventListener("paste", (event) => {
      event.preventDefault();
      program.paste(event.clipboardData?.getData("text/plain") ?? "");
      drawNow();
    });
    // A keyboard on the screen reports these two only so.
    field.addEventListener("beforeinput", (event) => {
      const key = { deleteContentBackward: named.Backspace, insertLineBreak: named.Enter }[
        event.inputType
      ];
      if (!key || event.isComposing) return;
      event.preventDefault();
      program.press(key, 0, 0, true);
      drawNow();
    });
    field.addEventListener("compositionstart", () => field.classList.add("composing"));
    field.addEventListener("compositionend", () => {
      field.classList.remove("composing");
      this.#takeText();
    });
    field.addEventListener("input", () => {
      if (!field.classList.contains("composing")) return this.#takeText();
      field.style.width = "1px";
      field.style.width = `${field.scrollWidth + 2}px`;
    });
    this.focus();
  }

  #takeText() {
    if (this.#field.value) this.#program.type(this.#field.value);
    this.#field.value = "";
    this.#field.style.width = "1px";
    this.#drawNow();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    // Safari ends a composition before the key that ended it, which still has this code.
    if (event.isComposing || event.keyCode === 229 || (event.metaKey && !onMac)) return;
    const isCharacter = [...event.key].length === 1;
    if (!isCharacter && !(event.key in named)) return;
    const [place, modifiers] = strokeOf(event);
    const symbol = isCharacter ? (event.key.codePointAt(0) ?? 0) : 0;
    const latin = !isCharacter || !/\p{L}/u.test(event.key) || /\p{sc=Latin}/u.test(event.key);
    // Only the browser's own paste can read the clipboard.
    if (modifiers === control && (latin ? event.key.toLowerCase() === "v" : event.code === "KeyV"))
      return;
    const pressed = this.#program.press(place, modifiers, symbol, latin);
    const types = isCharacter && (modifiers & (control | alt)) === 0;
    if (types) this.#program.type(event.key);
    if (!pressed && !types) return;
    event.preventDefault();
    this.#drawNow();
  }

  focus() {
    this.#field.focus({ preventScroll: true });
  }

  /** A tablet shows its keyboard only for a field that gains the focus during a tap. */
  offerKeys() {
    if (!this.#field.readOnly) this.#field.blur();
    this.focus();
  }

  /** @param {Wishes["caret"]} caret */
  follow(caret) {
    // Read-only, it has no input method, and single keys reach the commands.
    if (this.#field.readOnly !== !caret) this.#field.readOnly = !caret;
    if (!caret) return;
    this.#field.style.left = `${caret[0] / devicePixelRatio}px`;
    this.#field.style.top = `${caret[1] / devicePixelRatio - this.#field.offsetHeight}px`;
  }

  /**
   * The newer navigator.clipboard is missing on a plain http site.
   * @param {string} text
   */
  copy(text) {
    this.#field.value = text;
    this.#field.select();
    document.execCommand("copy");
    this.#field.value = "";
  }
}
