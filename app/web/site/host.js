// The worker's side of app/web/host.h.

const PROGRESS_MILLISECONDS = 100;

export class Host {
  width = 640;
  height = 400;
  isClosed = false;
  /** @type {Input[]} */
  events = [];
  /** @type {Float32Array} */
  recording = new Float32Array();
  /** @type {OffscreenCanvasRenderingContext2D | null | undefined} */
  context;
  #serial = 0;
  #nextProgress = 0;
  /** @type {Map<string, string>} */
  #told = new Map();

  /** @param {(message: FromWorker) => void} post */
  constructor(post) {
    this.post = post;
  }

  /** @param {FromWorker} message */
  #postIfNew(message) {
    const text = JSON.stringify(message);
    if (this.#told.get(message.type) !== text) this.post(message);
    this.#told.set(message.type, text);
  }

  /** @param {ToWorker} message */
  hear(message) {
    if (message.type === "input") this.events.push(message.input);
    else if (message.type === "resize") ({ width: this.width, height: this.height } = message);
    else if (message.type === "recording" && message.serial === this.#serial) this.recording = message.frames;
    else if (message.type === "close") this.isClosed = true;
  }

  hasWindow() {
    return Boolean(this.context);
  }

  /** @param {string} title */
  setTitle(title) {
    this.#postIfNew({ type: "title", title });
  }

  /** @param {boolean} grab */
  grabPointer(grab) {
    this.#postIfNew({ type: "grab", grab });
  }

  /** @param {boolean} isOn */
  setFullscreen(isOn) {
    this.post({ type: "fullscreen", isOn });
  }

  /**
   * @param {ImageData} frame
   * @param {number} width
   * @param {number} height
   */
  showFrame(frame, width, height) {
    if (!this.context) return;
    const { canvas } = this.context;
    if (canvas.width !== frame.width || canvas.height !== frame.height) Object.assign(canvas, { width: frame.width, height: frame.height });
    this.context.putImageData(frame, 0, 0);
    this.#postIfNew({ type: "area", width, height });
  }

  /** @param {() => void} wake */
  awaitFrame(wake) {
    requestAnimationFrame(wake);
  }

  /** @param {number} share */
  showProgress(share) {
    if (performance.now() < this.#nextProgress) return;
    this.#nextProgress = performance.now() + PROGRESS_MILLISECONDS;
    this.post({ type: "progress", share });
  }

  /** Only a page has a decoder.
   * @param {Uint8Array<ArrayBuffer>} file */
  decodeRecording(file) {
    this.recording = new Float32Array();
    this.post({ type: "recording", serial: ++this.#serial, file: file.buffer });
  }
}
