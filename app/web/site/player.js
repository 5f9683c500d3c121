// The window of `walk` and `play`, over the whole page. The program runs and draws in a worker.
import { Run, describe, isCancellation, plainly } from "./commands.js";
import { Controls } from "./controls.js";
import { Speaker } from "./sound.js";
import { Shelf } from "./storage.js";
import { TouchControls } from "./touch.js";
import { button, download, notify, part } from "./widgets.js";

const MOST_PIXELS = 1920 * 1080; // One thread draws them all.
const CLOSING_MILLISECONDS = 2000, TOAST_MILLISECONDS = 8000;

const HINTS = {
  walk: "Click to look round with the mouse. Escape frees it.",
  play: "W A S D move, the mouse turns and fires, E uses, Tab shows the map and Escape the menu.",
  watch: "Space pauses, the arrows seek, [ and ] change the speed, V the camera, and J takes over.",
};
const HERETIC_HINT = " Z and X choose an item and C uses it; R and F fly.";

const home = new Shelf("home");

class Player {
  #ending = new AbortController();
  #title = el("b", null, "Loading");
  #canvas = el("canvas", { width: 1, height: 1 });
  #toasts = el("div.toasts", { role: "status" });
  #window = el("div.window", { tabindex: 0, role: "application", "aria-label": "The game's window" }, this.#canvas, this.#toasts);
  /** @type {Run | undefined} */
  #run;
  /** @type {Speaker | undefined} */
  #speaker;
  #controls = new Controls(this.#window, (input) => this.#run?.send({ type: "input", input }), this.#ending.signal);

  /**
   * @param {"walk" | "play" | "watch"} mode
   * @param {boolean} isHeretic
   */
  constructor(mode, isHeretic) {
    this.mode = mode;
    const touch = new TouchControls(this.#controls, mode, isHeretic);
    this.element = el("section.player", null,
      el("header.controls", null,
        button("Back to the report", () => this.close()),
        el("span", null, this.#title, touch.element.hidden && HINTS[mode] + (isHeretic && mode === "play" ? HERETIC_HINT : "")),
        document.fullscreenEnabled && button("Full screen", () => this.#fillScreen(true))),
      this.#window);
    for (const type of ["keydown", "pointerup"]) this.#window.addEventListener(type, () => this.#speaker?.wake(), true);
  }

  /** Settles when the program ends.
   * @param {Command} command */
  async run(command) {
    const { signal } = this.#ending;
    const observer = new ResizeObserver(() => this.#resize());
    addEventListener("popstate", () => this.close(), { signal });
    this.#window.focus();
    try {
      const whole = { ...command, home: await home.list(), canvas: this.#canvas.transferControlToOffscreen() };
      this.#run = new Run(whole, signal, (message) => this.#hear(message));
      if (this.mode !== "walk") this.#speaker = new Speaker((frames) => this.#run?.send({ type: "sound", frames }));
      this.#resize();
      observer.observe(this.#window);
      return await this.#run.outcome;
    } finally {
      observer.disconnect();
      this.#ending.abort();
      this.#speaker?.close();
    }
  }

  /** The program is given a moment to finish a recording and keep its settings. */
  close() {
    this.#run?.send({ type: "close" });
    setTimeout(() => this.#ending.abort(), this.#run ? CLOSING_MILLISECONDS : 0);
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.#window;
    const scale = (this.#controls.scale = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height))));
    this.#run?.send({ type: "resize", width: Math.round(width * scale), height: Math.round(height * scale) });
  }

  /** @param {boolean} isOn */
  #fillScreen(isOn) {
    this.#window.focus();
    if (isOn) this.#window.requestFullscreen?.().catch(() => this.#toast("The browser did not allow the full screen."));
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  /**
   * @param {string} text
   * @param {"p" | "p.error"} [kind]
   */
  #toast(text, kind = "p") {
    const toast = el(kind, null, text);
    if (![...this.#toasts.children].some((other) => other.textContent === text)) this.#toasts.append(toast);
    setTimeout(() => toast.remove(), TOAST_MILLISECONDS);
  }

  /** @param {NamedFile} file */
  async #store(file) {
    try {
      await home.put(file);
    } catch (error) {
      this.#toast(describe(error), "p.error");
      notify("error", describe(error), button("Download it", () => download(file)));
    }
  }

  /**
   * @param {number} serial
   * @param {ArrayBuffer} file
   */
  async #decode(serial, file) {
    try {
      const frames = await this.#speaker?.decode(file);
      if (frames) this.#run?.send({ type: "recording", serial, frames }, [frames.buffer]);
    } catch {
      this.#toast("The music is silent: this browser cannot decode it.");
    }
  }

  /** @param {FromWorker} message */
  #hear(message) {
    const { scale } = this.#controls;
    switch (message.type) {
      case "title":
        return (this.#title.textContent = message.title.replace(/^Nodeline( - )?/, ""));
      case "area":
        return Object.assign(this.#canvas.style, { width: `${message.width / scale}px`, height: `${message.height / scale}px` });
      case "grab":
        return this.#controls.grab(message.grab);
      case "fullscreen":
        return this.#fillScreen(message.isOn);
      case "sound":
        return this.#speaker?.play(message.frames);
      case "recording":
        return this.#decode(message.serial, message.file);
      case "stored":
        return this.#store(message.file);
      case "line": // A walk's news is on its screen already.
        return message.text.startsWith("nodeline: ") && this.#toast(plainly(message.text));
    }
  }
}

/**
 * Settles once the window has closed. The browser's Back closes it too.
 * @param {"walk" | "play" | "watch"} mode
 * @param {Command} command
 * @param {boolean} isHeretic
 */
export async function openPlayer(mode, command, isHeretic) {
  if (part("desk").inert) return;
  const focused = document.activeElement;
  const player = new Player(mode, isHeretic);
  history.pushState("player", "");
  part("desk").inert = true;
  document.body.append(player.element);
  /** @type {HTMLElement[]} */
  const notices = [];
  try {
    const { status, err, outputs } = await player.run(command);
    if (status) notices.push(notify("error", plainly(err)));
    for (const file of outputs) notices.push(notify("note", `The game wrote ${file.name}.`, button("Download", () => download(file), true)));
  } catch (error) {
    if (!isCancellation(error)) notices.push(notify("error", describe(error)));
  }
  if (history.state === "player") {
    history.back();
    await new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
  }
  player.element.remove();
  part("desk").inert = false;
  if (notices.length) notices[0].querySelector("button")?.focus();
  else if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}
