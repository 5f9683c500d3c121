// The app, in each browser that NODELINE_BROWSERS names. packaging/web/test runs this.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, describe, it } from "node:test";
import { App, DESKTOP, PHONE, ROOT, launch, nodeline, scratch, serve, servePlainly, until } from "./harness.js";

const FREEDOOM2 = join(ROOT, "build/web/site/games/freedoom2.wad");
const BLASPHEMER = join(ROOT, "../shared/heretic/blasphem.wad");
const BROWSERS = (process.env.NODELINE_BROWSERS ?? "chromium firefox").split(" ");
const HOSTILE = "-<img src=x onerror=alert(1)> '地図'.wad";

const inScratch = (name) => join(scratch, name);
const dataIn = (path) => [...readFileSync(path, "utf8").matchAll(/<script type="application\/json">(.*?)<\/script>/gs)].map((match) => JSON.parse(match[1]));

// Two seconds of a loud square wave.
function waveFile() {
  const header = Buffer.from("RIFF____WAVEfmt ____________________data____");
  const samples = Buffer.from(Array.from({ length: 16000 }, (_, i) => (i & 8 ? 0 : 255)));
  [[4, 36 + samples.length], [16, 16], [20, 0x10001], [24, 8000], [28, 8000], [32, 0x80001], [40, samples.length]]
    .forEach(([at, value]) => header.writeUInt32LE(value, at));
  return Buffer.concat([header, samples]);
}

function makeFiles() {
  nodeline("wad", "extract", "--iwad", FREEDOOM2, "--map", "MAP01", "-o", "one.wad");
  nodeline("wad", "extract", "--iwad", FREEDOOM2, "--map", "MAP01", "--map", "MAP07", "--map", "MAP30", "-o", "three.wad");
  nodeline("wad", "extract", "--iwad", FREEDOOM2, "--lump", "DEMO1", "-o", "run.lmp");
  execFileSync("zip", ["-q", "run.zip", "run.lmp"], { cwd: scratch });
  writeFileSync(inScratch("song.wav"), waveFile());
  nodeline("wad", "merge", "one.wad", "D_RUNNIN=song.wav", "-o", "song.wad");
  copyFileSync(inScratch("one.wad"), inScratch(HOSTILE));
  copyFileSync(FREEDOOM2, inScratch("mygame.wad"));
  writeFileSync(inScratch("cut.wad"), readFileSync(inScratch("one.wad")).subarray(0, 5000));
  writeFileSync(inScratch("huge.wad"), "");
  truncateSync(inScratch("huge.wad"), 513 * 2 ** 20);
}

// These run in the page.

function measureSound() {
  window.loudest = 0;
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...args) {
    window.loudest = this.buffer.getChannelData(0).reduce((most, sample) => Math.max(most, sample), window.loudest);
    return start.apply(this, args);
  };
}

function recordTouchInput() {
  delete Element.prototype.requestPointerLock; // As on a phone.
  window.inputs = [];
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, moved) {
    if (message.type === "input") window.inputs.push(message.input);
    return postMessage.call(this, message, moved);
  };
}

function fillStorage() {
  IDBObjectStore.prototype.put = () => {
    throw new DOMException("no room", "QuotaExceededError");
  };
}

function storedNames() {
  return import("./storage.js").then(async ({ Shelf }) => (await new Shelf("home").list()).map(({ name }) => name).join(" "));
}

const fetchedGames = () => performance.getEntriesByType("resource").map(({ name }) => /games\/(.*)/.exec(name)?.[1]).filter(Boolean);

makeFiles();
for (const name of BROWSERS) {
  describe(name, () => {
    let browser, server, app;
    before(async () => (browser = await launch(name)));
    after(() => browser.browser.close());
    afterEach(async () => {
      server.stop();
      await app.page.close();
      assert.deepEqual(app.errors, []);
    });

    // Each test has a port, and so a storage, of its own.
    const open = async (files, viewport = DESKTOP, prepare = null) => {
      server = await serve(...files);
      app = await App.open(browser, server.address, viewport, prepare);
      if (files.length) await app.checked(/ with /);
    };
    const play = async (label = "Play", title = /MAP01/) => {
      await app.click(label);
      await app.sees(".player b", title);
    };

    it("makes the same report as the desktop, map by map, and fetches only the game that it needs", async () => {
      await open([]);
      assert.deepEqual(await app.page.evaluate(fetchedGames), []);
      await app.pick("three.wad");
      await app.checked(/three.wad with freedoom2.wad/);
      assert.deepEqual(await app.page.evaluate(fetchedGames), ["freedoom2.wad"]);
      assert.doesNotMatch(await app.text("#report"), /not checked/);
      const saved = await app.download("Save the report", "three-report.html");
      nodeline("check", "three.wad", "--iwad", "freedoom2.wad", "--html", "desktop.html");
      assert.deepEqual(dataIn(saved), dataIn(inScratch("desktop.html")));
      await app.page.goto(`file://${saved}#map07`);
      await app.sees("h2", /^MAP07$/);
    });

    it("says what a cancelled check left out, and goes on from there", async () => {
      await open([]);
      await app.pick("three.wad");
      await app.page.evaluate(() => new Promise((resolve) => new MutationObserver(() => {
        if (document.getElementById("doing").textContent.includes("0 of 3")) resolve(document.getElementById("cancel").click());
      }).observe(document.getElementById("doing"), { childList: true })));
      await app.sees("#notices", /cancelled/);
      assert.match(await app.text(".pills"), /Limits not checked/);
      await app.click("Go on");
      await until("the limits", async () => !/not checked/.test(await app.text(".pills")));
    });

    it("walks to a worst view of the sample, and Back leads to the report", async () => {
      await open([]);
      await app.click("Try a sample map");
      await app.checked(/sample.wad with/);
      await app.click("Walk there", ".view");
      await app.sees(".player b", /walking MAP11/);
      await until("a frame", () => app.page.$eval(".window canvas", (canvas) => canvas.clientWidth === 1280));
      await app.page.keyboard.press("f");
      await app.sees(".player b", /flying MAP11/);
      await app.page.evaluate(() => history.back());
      await until("the report", async () => !(await app.page.$(".player")));
      assert.equal(await app.page.evaluate(() => document.activeElement.textContent), "Walk there");
    });

    it("keeps a save through a reload", async () => {
      await open(["three.wad"]);
      await app.click("MAP07", ".overview");
      await play("Play", /MAP07/);
      await app.page.keyboard.press("F6");
      await until("the save", async () => /slot6|quick/.test(await app.page.evaluate(storedNames)));
      await app.go(server.address);
      await app.checked(/ with /);
      await play("Start the game", /^$/);
      await app.page.keyboard.press("F9");
      await app.sees(".player b", /^MAP07$/);
    });

    it("goes back to the report when the game is quit, and offers its screenshot", async () => {
      await open(["one.wad"]);
      await play();
      await app.page.$eval(".window", (window) => window.dispatchEvent(new KeyboardEvent("keydown", { code: "PrintScreen" })));
      await app.page.keyboard.press("F10");
      await app.sees(".player b", /menu/);
      await app.page.keyboard.press("y");
      await app.sees("#notices", /The game wrote \S+\.png/);
      assert.equal(await app.page.$(".player"), null);
    });

    it("reads the settings of version 1 of its storage", async () => {
      await open(["one.wad"]);
      const settings = readFileSync(join(ROOT, "tests/play/fixtures/settings-1.cfg"), "utf8").replace("classic = off", "classic = on");
      await app.page.evaluate((text) => new Promise((resolve) => {
        indexedDB.open("nodeline", 1).onsuccess = ({ target: { result } }) => {
          const transaction = result.transaction("home", "readwrite");
          transaction.objectStore("home").put(new Blob([text]), ".config/nodeline/settings.cfg");
          transaction.oncomplete = () => resolve(result.close());
        };
      }), settings);
      await play();
      const shape = await until("a frame", () => app.page.$eval(".window canvas", (canvas) => canvas.clientWidth > 1 && canvas.clientWidth / canvas.clientHeight));
      assert.equal(shape.toFixed(2), "1.33");
    });

    it("locks the pointer, and opens the menu when that is freed", async () => {
      await open(["one.wad"]);
      await play();
      await until("the pointer", () => app.page.evaluate(() => Boolean(document.pointerLockElement)));
      await app.page.evaluate(() => document.exitPointerLock());
      await app.sees(".player b", /menu/);
    });

    for (const [kind, file, level] of [["OPL", "one.wad", 0.02], ["recorded", "song.wad", 0.3]]) {
      it(`plays ${kind} music`, { skip: name === "firefox" && "Firefox needs a sound device" }, async () => {
        await open([file], DESKTOP, measureSound);
        await app.click("MAP01", "nav");
        await play();
        await until("music", () => app.page.evaluate((least) => window.loudest > least, level));
      });
    }

    it("shows a playtest's demo, and a zipped demo that is dropped", async () => {
      await open(["one.wad"]);
      await app.click("Playtest");
      await app.sees(".job pre", /MAP01: finished/);
      await app.click("Watch", ".job");
      await app.sees(".player b", /MAP01 \(demo\)/);
      await app.closePlayer();
      await app.pick("run.zip");
      await app.sees(".player b", /\(demo\)/);
      assert.match(await app.text("#title"), /^one.wad with/);
    });

    it("builds the same bytes as the desktop, whatever the file is called", async () => {
      await open([`./${HOSTILE}`]);
      assert.equal(await app.text("#title"), `${HOSTILE} with freedoom2.wad`);
      await app.click("Fit to the limits");
      await app.sees(".job pre", /MAP01/);
      assert.equal(await app.page.$("img[src=x]"), null);
      await app.click("Close", ".job");
      await app.pick("one.wad");
      await app.checked(/^one.wad with/);
      await app.click("Rebuild the nodes");
      const built = await app.download("Download", "built-one.wad", ".job");
      nodeline("build", "one.wad", "-o", "desktop.wad");
      assert.ok(statSync(built).size && readFileSync(built).equals(readFileSync(inScratch("desktop.wad"))));
    });

    it("remembers the user's IWAD until it is told to forget", async () => {
      await open([]);
      await app.pick("one.wad", "mygame.wad");
      await app.checked(/one.wad with mygame.wad/);
      await app.go(server.address);
      await app.page.select("#game", "mygame.wad");
      await app.pick("one.wad");
      await app.checked(/one.wad with mygame.wad/);
      assert.deepEqual(await app.page.evaluate(fetchedGames), []);
      await app.click("Forget it");
      await app.checked(/one.wad with freedoom2.wad/);
    });

    it("explains a damaged file, one that is too large, one from elsewhere, and full storage", async () => {
      await open([], DESKTOP, fillStorage);
      await app.pick("cut.wad");
      await app.sees("#report", /cut\.wad.*directory|directory.*cut\.wad/s);
      await app.pick("huge.wad");
      await app.sees("#notices", /huge.wad: a browser takes up to 512 MB/);
      await app.pick("one.wad");
      await app.checked(/one.wad with/);
      await play();
      await app.sees(".toasts", /storage is full, so \S+ will be lost/);
      await app.go(`${server.address}?file=//localhost:${new URL(server.address).port}/sample.wad`);
      await app.sees("#notices", /on another site/);
    });

    it("says why it cannot start from a folder", async () => {
      await open([]);
      assert.equal(await app.text("#unstarted"), "");
      await app.page.goto(`file://${ROOT}/build/web/site/index.html`);
      await app.sees("#unstarted", /must come from a web server/);
      app.errors = app.errors.filter((error) => !error.includes("app.js")); // The browser refuses to load it.
    });

    it("asks for Heretic's IWAD, and then plays by its rules", { skip: !existsSync(BLASPHEMER) && "there is no ../shared" }, async () => {
      nodeline("wad", "extract", "--iwad", BLASPHEMER, "--map", "E1M2", "-o", "raven.wad");
      await open([]);
      await app.pick("raven.wad");
      await app.sees("#notices", /maps for Heretic/);
      await app.pick(BLASPHEMER);
      await app.checked(/raven.wad with blasphem.wad/);
      await app.page.click("nav a:nth-child(2)");
      await app.click("Playtest");
      await app.click("Watch", ".job");
      await app.sees(".player b", /E1M2 \(demo\)/);
      assert.equal(await app.text(".toasts"), "");
    });

    it("fits a phone, and is played by touch", async () => {
      await open(["one.wad"], PHONE, recordTouchInput);
      assert.ok(await app.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await play();
      const { touchscreen } = app.page;
      await until("the stick", async () => {
        await touchscreen.touchStart(90, 600);
        await touchscreen.touchMove(90, 500);
        await touchscreen.touchEnd();
        return app.page.evaluate(() => window.inputs.some(([kind, , , x, y]) => kind === 5 && x === 0 && y === -32767));
      });
      await (await app.find("Menu", ".touch")).tap();
      await app.sees(".player b", /menu/);
    });

    it("is led to from a catalogue's page, on a server that knows nothing of it", async () => {
      nodeline("catalog", "add", "three.wad", "--db", `${name}.db`, "--no-limits");
      nodeline("catalog", "site", "--db", `${name}.db`, "-o", `${name}-site`, "--playable");
      server = await servePlainly(inScratch(`${name}-site`));
      app = await App.open(browser, `${server.address}app/index.html`);
      await app.page.goto(`${server.address}index.html`);
      for (const link of ["a[href^='files/']", "a.card[href$='-1.html']"])
        await Promise.all([app.page.waitForNavigation(), app.page.waitForSelector(link).then((found) => found.click())]);
      await Promise.all([app.page.waitForNavigation(), app.click("Walk")]);
      await app.sees(".player b", /walking MAP07/);
      await app.closePlayer();
      await app.sees("h2", /^MAP07$/);
    });
  });
}

it("says so when the browser runs out of memory", { skip: !BROWSERS.includes("chromium") && "only Chromium's can be limited" }, async () => {
  const browser = await launch("chromium", ["--js-flags=--wasm-max-mem-pages=600"]);
  const server = await serve("one.wad");
  try {
    await (await App.open(browser, server.address)).sees("#notices", /ran out of memory/);
  } finally {
    server.stop();
    await browser.browser.close();
  }
});
