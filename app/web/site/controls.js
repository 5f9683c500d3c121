// The keyboard, the mouse and controllers, as the library's input.
import { FOCUS_LOST, FULL_STICK, KEYCODES, MOUSE, MOUSE_LEFT, MOVE_STICK, PAD_BUTTONS, POINTER, PRESS, RELEASE, REPEAT, TEXT, TURN_STICK,
  WHEEL_DOWN, WHEEL_UP, keyInput } from "./keys.js";

const PAD_MILLISECONDS = 15, WHEEL_STEP = 50;

/** The game's cheats and font have only Latin letters, so other alphabets' keys stand for those.
 * @param {KeyboardEvent} event */
function characterOf({ key, code }) {
  const usual = /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? "";
  return /^[ -~]$/.test(key) ? key : usual.toLowerCase();
}

export class Controls {
  wantsMouse = false;
  /** Fingers need a free pointer. */
  #isTouched = matchMedia("(pointer: coarse)").matches;
  /** The window's pixels to a CSS pixel. */
  scale = 1;
  #isControlHeld = false;
  #wheel = 0;
  /** @type {Map<string, number>} */
  #pad = new Map();

  /**
   * @param {HTMLElement} window
   * @param {(input: Input) => void} send
   * @param {AbortSignal} signal Ends the listening.
   */
  constructor(window, send, signal) {
    this.window = window;
    this.send = send;
    const options = { signal, passive: false };
    window.addEventListener("keydown", (event) => this.#key(event, true), options);
    window.addEventListener("keyup", (event) => this.#key(event, false), options);
    window.addEventListener("blur", () => this.#loseFocus(), options);
    window.addEventListener("mousedown", (event) => this.#button(event, true), options);
    window.addEventListener("mouseup", (event) => this.#button(event, false), options);
    window.addEventListener("mousemove", (event) => this.#move(event), options);
    window.addEventListener("wheel", (event) => this.#turnWheel(event), options);
    window.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    // The browser keeps the Escape that frees the pointer.
    document.addEventListener("pointerlockchange", () => this.wantsMouse && !this.isLocked && !this.#isTouched && this.#tap(KEYCODES.get("Escape") ?? 0), options);
    // Firing while walking forward is Ctrl+W.
    addEventListener("beforeunload", (event) => this.#isControlHeld && event.preventDefault(), options);
    const timer = setInterval(() => this.#pollPad(), PAD_MILLISECONDS);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      this.grab(false);
    });
  }

  get isLocked() {
    return document.pointerLockElement === this.window;
  }

  /** A browser may refuse until the next click.
   * @param {boolean} wanted */
  grab(wanted) {
    this.wantsMouse = wanted;
    if (wanted && !this.#isTouched) this.window.requestPointerLock?.()?.catch(() => {});
    else if (this.isLocked) document.exitPointerLock();
  }

  noteTouch() {
    this.#isTouched = true;
    this.grab(this.wantsMouse);
  }

  /** @param {{clientX: number, clientY: number}} event */
  point({ clientX, clientY }) {
    const { left, top } = this.window.getBoundingClientRect();
    this.send([POINTER, 0, 0, (clientX - left) * this.scale, (clientY - top) * this.scale]);
  }

  /** @param {number} which */
  #tap(which) {
    for (const kind of [PRESS, RELEASE]) this.send([kind, which, 0, 0, 0]);
  }

  #loseFocus() {
    this.#isControlHeld = false;
    this.send([FOCUS_LOST, 0, 0, 0, 0]);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {boolean} isDown
   */
  #key(event, isDown) {
    const which = KEYCODES.get(event.code);
    this.#isControlHeld = event.ctrlKey;
    // Shift+Tab is the keyboard's way out of the window, while the pointer is free.
    const isLeaving = event.code === "Tab" && event.shiftKey && !this.wantsMouse;
    if (!which || event.metaKey || isLeaving || ["F11", "F12"].includes(event.code) || (event.code === "Escape" && this.isLocked)) return;
    event.preventDefault();
    const typed = characterOf(event);
    const unshifted = event.code.startsWith("Digit") ? event.code.slice(-1) : typed.toLowerCase();
    this.send([!isDown ? RELEASE : event.repeat ? REPEAT : PRESS, which, unshifted.charCodeAt(0) || 0, 0, 0]);
    if (isDown && typed) this.send([TEXT, 0, typed.charCodeAt(0), 0, 0]);
  }

  /**
   * @param {MouseEvent} event
   * @param {boolean} isDown
   */
  #button(event, isDown) {
    event.preventDefault();
    this.window.focus();
    this.#isTouched = false;
    if (isDown && this.wantsMouse && !this.isLocked) this.grab(true);
    else if (MOUSE_LEFT + event.button < WHEEL_UP) this.send([isDown ? PRESS : RELEASE, MOUSE_LEFT + event.button, 0, 0, 0]);
  }

  /** @param {MouseEvent} event */
  #move(event) {
    if (this.isLocked) this.send([MOUSE, 0, 0, event.movementX, event.movementY]);
    else if (!this.wantsMouse) this.point(event);
  }

  /** A touchpad scrolls by many small steps.
   * @param {WheelEvent} event */
  #turnWheel(event) {
    event.preventDefault();
    this.#wheel += event.deltaY;
    if (Math.abs(this.#wheel) < WHEEL_STEP) return;
    this.#tap(this.#wheel < 0 ? WHEEL_UP : WHEEL_DOWN);
    this.#wheel = 0;
  }

  #pollPad() {
    const pad = navigator.getGamepads?.().find((each) => each?.mapping === "standard");
    /** @type {(name: string, value: number) => boolean} */
    const changes = (name, value) => {
      const old = this.#pad.get(name) ?? 0;
      this.#pad.set(name, value);
      return value !== old;
    };
    PAD_BUTTONS.forEach((code, i) => {
      const isDown = pad?.buttons[i]?.pressed ?? false;
      if (changes(code, Number(isDown))) this.send(keyInput(code, isDown));
    });
    [MOVE_STICK, TURN_STICK].forEach((kind, stick) => {
      const [x, y] = [0, 1].map((axis) => (pad?.axes[2 * stick + axis] ?? 0) * FULL_STICK);
      if ([changes(`x${stick}`, x), changes(`y${stick}`, y)].includes(true)) this.send([kind, 0, 0, x, y]);
    });
  }
}
