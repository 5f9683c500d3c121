// Touch controls: a stick under the left thumb, turning by dragging with the right, and buttons.
import { FULL_STICK, MOUSE, MOUSE_LEFT, MOVE_STICK, PRESS, RELEASE, keyInput } from "./keys.js";

/** @import { Controls } from "./controls.js" */

const STICK_RADIUS = 44, COUNTS_PER_PIXEL = 5;

/** From the thumb's corner outwards, each with the key that it presses. */
const BUTTONS = {
  play: { Map: "PadBack", Weapon: "PadRB", Menu: "PadStart", Fire: "PadRT", Use: "PadA", Run: "CapsLock" },
  heretic: { Item: "KeyC", Next: "KeyX", Fly: "KeyR" },
  walk: { Planes: "KeyV", Worst: "KeyJ", Start: "Home", Use: "PadA", Fly: "KeyF" },
  watch: { "+5 s": "ArrowRight", Pause: "Space", "−5 s": "ArrowLeft" },
};

export class TouchControls {
  /** @type {Map<number, {moves: boolean, x: number, y: number}>} Where the stick began, or where a turn has got to. */
  #fingers = new Map();
  #stick = el("div.stick");

  /**
   * They appear on a touch screen, or at the first touch.
   * @param {Controls} controls
   * @param {"walk" | "play" | "watch"} mode
   * @param {boolean} isHeretic
   */
  constructor(controls, mode, isHeretic) {
    this.controls = controls;
    const buttons = Object.entries({ ...(isHeretic && mode === "play" ? BUTTONS.heretic : {}), ...BUTTONS[mode] });
    this.#stick.hidden = mode === "watch";
    this.element = el("div.touch", { hidden: !matchMedia("(pointer: coarse)").matches },
      this.#stick, el("div.keys", null, buttons.map(([label, code]) => this.#button(label, code))));
    const { window } = controls;
    window.append(this.element);
    // This keeps a touch from also counting as a click of the mouse.
    window.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    window.addEventListener("pointerdown", (event) => event.pointerType === "touch" && this.#begin(event));
    window.addEventListener("pointermove", (event) => this.#move(event));
    window.addEventListener("pointerup", (event) => this.#end(event));
    window.addEventListener("pointercancel", (event) => this.#end(event));
  }

  /**
   * @param {string} label
   * @param {string} code
   */
  #button(label, code) {
    const press = (/** @type {boolean} */ isDown) => (/** @type {Event} */ event) => {
      event.stopPropagation();
      this.controls.send(keyInput(code, isDown));
    };
    return el("button", { type: "button", tabindex: -1, pointerdown: press(true), pointerup: press(false), pointercancel: press(false) }, label);
  }

  /** @param {PointerEvent} event */
  #begin(event) {
    const { controls } = this;
    const { left, top, width } = controls.window.getBoundingClientRect();
    this.element.hidden = false;
    controls.noteTouch();
    if (!controls.wantsMouse) {
      controls.point(event);
      for (const kind of [PRESS, RELEASE]) controls.send([kind, MOUSE_LEFT, 0, 0, 0]);
      return;
    }
    const moves = event.clientX - left < width / 2;
    this.#fingers.set(event.pointerId, { moves, x: event.clientX, y: event.clientY });
    if (moves) this.#stick.style.cssText = `left:${event.clientX - left}px;top:${event.clientY - top}px`;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const finger = this.#fingers.get(event.pointerId);
    if (!finger) return;
    const [x, y] = [event.clientX - finger.x, event.clientY - finger.y];
    if (finger.moves) {
      const reach = Math.max(Math.hypot(x, y), STICK_RADIUS);
      this.controls.send([MOVE_STICK, 0, 0, (x / reach) * FULL_STICK, (y / reach) * FULL_STICK]);
      this.#stick.style.setProperty("--x", `${(x / reach) * STICK_RADIUS}px`);
      this.#stick.style.setProperty("--y", `${(y / reach) * STICK_RADIUS}px`);
    } else {
      this.controls.send([MOUSE, 0, 0, x * COUNTS_PER_PIXEL, y * COUNTS_PER_PIXEL]);
      Object.assign(finger, { x: event.clientX, y: event.clientY });
    }
  }

  /** @param {PointerEvent} event */
  #end(event) {
    if (this.#fingers.get(event.pointerId)?.moves) {
      this.controls.send([MOVE_STICK, 0, 0, 0, 0]);
      this.#stick.style.cssText = "";
    }
    this.#fingers.delete(event.pointerId);
  }
}
