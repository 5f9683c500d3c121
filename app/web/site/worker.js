// Runs one command.
import createProgram from "./nodeline.js";
import { Folders, LackOfGame } from "./folders.js";
import { Host } from "./host.js";

const SOUND_FRAMES = 512; // WEB_SOUND_FRAMES
const STORE_MILLISECONDS = 250;
const NEWLINE = 10;

/** @param {FromWorker} message */
const post = (message) => postMessage(message);

/** @param {unknown} error */
const crash = (error) => post({ type: "crash", message: error instanceof Error ? error.message : String(error) });

/** @param {(line: string) => void} take */
function byLine(take) {
  /** @type {number[]} */
  const bytes = [];
  return (/** @type {number} */ byte) => {
    bytes.push(byte);
    if (byte === NEWLINE) take(new TextDecoder().decode(Uint8Array.from(bytes.splice(0))));
  };
}

const host = new Host(post);
/** @type {Program | null} */
let running = null;

/**
 * @param {WebAssembly.Module} module
 * @param {Command} command
 */
async function run(module, command) {
  const printed = { out: "", err: "" };
  host.context = command.canvas?.getContext("2d", { alpha: false });
  const program = await createProgram({
    host,
    instantiateWasm: (imports, receive) => WebAssembly.instantiate(module, imports).then(receive).catch(crash),
    // Unlike `print`, these are no terminal, so there is no progress bar in the text.
    stdout: byLine((text) => (printed.out += text)),
    stderr: byLine((text) => {
      printed.err += text;
      post({ type: "line", text });
    }),
    onExit: (status) => finish(status, false),
    quit(status, error) {
      if (error instanceof LackOfGame) finish(status, true);
      else if (error.name !== "ExitStatus") crash(error);
    },
  });
  const folders = new Folders(program);
  const store = () => folders.newlyStored().forEach((file) => post({ type: "stored", file }));
  /**
   * @param {number} status
   * @param {boolean} lacksGame
   */
  function finish(status, lacksGame) {
    running = null;
    store();
    post({ type: "done", outcome: { status, ...printed, outputs: folders.outputs(), game: folders.openedGame, lacksGame } });
  }
  await folders.fill(command);
  setInterval(store, STORE_MILLISECONDS);
  running = program;
  program.callMain(command.args);
  // Emscripten tells of the end only if the program never waited.
  if (program.Asyncify.currData) finish(await program.Asyncify.whenDone(), false);
}

/** @param {number} wanted */
function nextSound(wanted) {
  const frames = new Int16Array(2 * SOUND_FRAMES * Math.ceil(wanted / SOUND_FRAMES));
  for (let done = 0; running && done < frames.length; done += 2 * SOUND_FRAMES) {
    const start = running._web_next_sound() / 2;
    if (start) frames.set(running.HEAP16.subarray(start, start + 2 * SOUND_FRAMES), done);
  }
  return frames;
}

onmessage = (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if (data.type === "run") run(data.module, data.command).catch(crash);
  else if (data.type === "sound") post({ type: "sound", frames: nextSound(data.frames) });
  else host.hear(data);
};
