// Running `nodeline`: each command in a worker of its own, which ends with it.

const NO_MEMORY = "The browser ran out of memory. Close other tabs or open fewer files, or use the desktop program.";

/** A failure whose message is fit to show. */
export class Trouble extends Error {}

/** @param {unknown} error */
export function isCancellation(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/** @param {unknown} error */
export function describe(error) {
  if (error instanceof Trouble) return error.message;
  const text = error instanceof Error ? error.message : String(error);
  return /out of memory|allocat|call stack|recursion/i.test(text) ? `${NO_MEMORY} (${text})` : `Something went wrong: ${text}`;
}

/**
 * @param {string} address
 * @param {AbortSignal} [signal]
 * @param {(share: number) => void} [onProgress]
 */
export async function fetchBlob(address, signal, onProgress) {
  try {
    const response = await fetch(address, { signal });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    // The length of a compressed answer is not that of the file.
    const size = response.headers.has("Content-Encoding") ? NaN : Number(response.headers.get("Content-Length") ?? NaN);
    let got = 0;
    const counter = new TransformStream({
      transform(chunk, controller) {
        onProgress?.((got += chunk.length) / size);
        controller.enqueue(chunk);
      },
    });
    return await new Response(response.body.pipeThrough(counter)).blob();
  } catch (error) {
    signal?.throwIfAborted();
    throw new Trouble(`${address} could not be fetched: ${error instanceof Error ? error.message : error}`);
  }
}

/** @type {Promise<WebAssembly.Module> | null} */
let program = null;

/** Compiled once for all workers. A failure is tried again. */
export function loadProgram() {
  program ??= fetchBlob("nodeline.wasm").then(async (blob) => WebAssembly.compile(await blob.arrayBuffer())).catch((error) => {
    program = null;
    if (error instanceof Trouble) throw error;
    throw new Trouble(`This browser cannot run Nodeline, which needs WebAssembly with SIMD: ${error.message}`);
  });
  return program;
}

export class Run {
  /**
   * @param {Command} command
   * @param {AbortSignal} signal
   * @param {(message: FromWorker) => void} [listen]
   */
  constructor(command, signal, listen) {
    signal.throwIfAborted();
    this.worker = new Worker("worker.js", { type: "module" });
    /** @type {Promise<Outcome>} */
    this.outcome = new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      this.worker.onerror = (event) => reject(new Error(event.message ?? "a worker could not be started"));
      this.worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
        if (data.type === "done") resolve(data.outcome);
        else if (data.type === "crash") reject(new Error(data.message));
        else listen?.(data);
      };
      loadProgram().then((module) => this.send({ type: "run", module, command }, command.canvas ? [command.canvas] : [])).catch(reject);
    }).finally(() => this.worker.terminate());
  }

  /**
   * @param {ToWorker} message
   * @param {Transferable[]} [moved]
   */
  send(message, moved = []) {
    this.worker.postMessage(message, moved);
  }
}

/**
 * @param {Command} command
 * @param {AbortSignal} signal
 * @param {(share: number) => void} [onProgress]
 */
export function run(command, signal, onProgress) {
  return new Run(command, signal, (message) => message.type === "progress" && onProgress?.(message.share)).outcome;
}

/** What the program said on standard error, without its name.
 * @param {string} text */
export function plainly(text) {
  return text.replace(/^nodeline: (error: )?/gm, "").replace(/^out of memory$/m, NO_MEMORY).trim();
}

/** So that a file is not taken for an option or a response file.
 * @param {string} name */
export function asArgument(name) {
  return /^[-@]/.test(name) ? `./${name}` : name;
}
