// Times the browser's app, after `scripts/cross web`: bench/browser.sh [chromium|firefox]
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { App, ROOT, launch, nodeline, serve } from "./harness.js";

const FREEDOOM2 = join(ROOT, "build/web/site/games/freedoom2.wad");
const WINDOW = { width: 1280, height: 759 }; // 720 rows, and the bar above them.
const SECONDS = 10;

const seconds = (since) => ((performance.now() - since) / 1000).toFixed(1);

// In the worker: counts the frames, and the time that each keeps it busy.
function watchFrames() {
  const wait = self.requestAnimationFrame.bind(self);
  self.busy = [];
  self.requestAnimationFrame = (wake) => wait(() => {
    const start = performance.now();
    wake();
    self.busy.push(performance.now() - start);
  });
}

async function timeCheck(app, file) {
  const start = performance.now();
  await app.pick(file);
  await app.sees("#title", new RegExp(file));
  const first = seconds(start);
  await app.checked(/ with /);
  console.log(`${file}: the first result after ${first} s, and all after ${seconds(start)} s`);
}

async function timeFrames(app) {
  await app.pick("run.lmp");
  await app.sees(".player b", /demo/);
  const worker = app.page.workers().at(-1);
  await worker.evaluate(watchFrames);
  await sleep(1000 * SECONDS);
  const busy = (await worker.evaluate(() => self.busy)).sort((a, b) => a - b);
  const size = await app.page.$eval(".window canvas", (canvas) => `${canvas.clientWidth}x${canvas.clientHeight}`);
  const share = (part) => busy[Math.floor(part * busy.length)].toFixed(1);
  console.log(`DEMO1 at ${size}: ${(busy.length / SECONDS).toFixed(0)} frames a second; the median takes ${share(0.5)} ms, the 99th percentile ${share(0.99)}`);
  await app.closePlayer();
}

nodeline("wad", "extract", "--iwad", FREEDOOM2, "--map", "MAP11", "-o", "one.wad");
nodeline("wad", "extract", "--iwad", FREEDOOM2, "--lump", "DEMO1", "-o", "run.lmp");
nodeline("wad", "extract", "--iwad", FREEDOOM2, ...Array.from({ length: 32 }, (_, i) => `--map=MAP${String(i + 1).padStart(2, "0")}`), "-o", "all.wad");
const server = await serve();
const name = process.argv[2] ?? "chromium";
const browser = await launch(name);
try {
  const app = await App.open(browser, server.address, WINDOW);
  await timeCheck(app, "one.wad");
  await timeCheck(app, "all.wad");
  if (name === "chromium") await timeFrames(app); // Firefox does not let a driver into a worker.
} finally {
  await browser.browser.close();
  server.stop();
}
