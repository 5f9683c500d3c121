// Playing the program's sound, which is asked for a little ahead of the ear, and decoding its recorded music.

const RATE = 44100; // NDL_AUDIO_RATE
const LEAD_SECONDS = 0.09, START_SECONDS = 0.03, ASK_MILLISECONDS = 15;

export class Speaker {
  context = new AudioContext({ sampleRate: RATE });
  #next = 0; // The frame, by the context's clock, at which what has been queued runs out.
  #isAsking = false;

  /** @param {(frames: number) => void} ask The answer is to go to `play`. */
  constructor(ask) {
    this.timer = setInterval(() => {
      const now = this.context.currentTime * RATE;
      const wanted = now + LEAD_SECONDS * RATE - Math.max(this.#next, now + START_SECONDS * RATE);
      if (this.#isAsking || wanted <= 0 || this.context.state !== "running" || document.hidden) return;
      this.#isAsking = true;
      ask(wanted);
    }, ASK_MILLISECONDS);
  }

  /** A page that was opened by a link is silent until it is touched. */
  wake() {
    if (this.context.state === "suspended") this.context.resume();
  }

  /** @param {Int16Array} frames Pairs of left and right. */
  play(frames) {
    this.#isAsking = false;
    const buffer = this.context.createBuffer(2, frames.length / 2, RATE);
    for (const side of [0, 1]) {
      const samples = buffer.getChannelData(side);
      for (let i = 0; i < samples.length; i++) samples[i] = frames[2 * i + side] / 32768;
    }
    const now = this.context.currentTime * RATE;
    if (this.#next < now) this.#next = Math.ceil(now + START_SECONDS * RATE);
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(this.context.destination);
    source.start(this.#next / RATE);
    this.#next += buffer.length;
  }

  /** @param {ArrayBuffer} file */
  async decode(file) {
    const buffer = await this.context.decodeAudioData(file);
    const frames = new Float32Array(2 * buffer.length);
    for (const side of [0, 1])
      buffer.getChannelData(Math.min(side, buffer.numberOfChannels - 1)).forEach((sample, i) => (frames[2 * i + side] = sample));
    return frames;
  }

  close() {
    clearInterval(this.timer);
    this.context.close();
  }
}
