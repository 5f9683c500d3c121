// Driving the app in a real browser, against a `nodeline serve` of the test's own.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFile, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";

export const ROOT = resolve(process.env.NODELINE_ROOT ?? ".");
export const PROGRAM = join(ROOT, "build/nodeline");
export const DESKTOP = { width: 1280, height: 760 };
export const PHONE = { width: 390, height: 780, hasTouch: true };
export const scratch = mkdtempSync(join(tmpdir(), "nodeline-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function nodeline(...args) {
  try {
    return execFileSync(PROGRAM, args, { cwd: scratch, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    if (error.status === 1) return error.stdout;
    throw error;
  }
}

export async function serve(...args) {
  const server = spawn(PROGRAM, ["serve", "--no-open", "--port", "0", ...args], { cwd: scratch, stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(server.stdout, "data");
  return { address: /http:\S+/.exec(line)[0], stop: () => server.kill() };
}

// A static host with no types but those that every host has, and no other headers.
export async function servePlainly(folder) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const server = createServer((request, response) => {
    const path = join(folder, new URL(request.url, "http://host").pathname);
    readFile(path, (error, bytes) =>
      response.writeHead(error ? 404 : 200, { "Content-Type": types[extname(path)] ?? "application/octet-stream" }).end(bytes));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { address: `http://127.0.0.1:${server.address().port}/`, stop: () => server.close().closeAllConnections() };
}

const onPath = (...names) => execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], { encoding: "utf8" }).trim();

// `name` is chromium or firefox. Neither can reach any host but this one.
export async function launch(name, flags = []) {
  const downloads = mkdtempSync(join(scratch, "downloads-"));
  const browser = await puppeteer.launch(name === "firefox"
    ? { browser: "firefox", executablePath: onPath("firefox-esr", "firefox"),
      extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": downloads, "network.dns.forceResolve": "127.0.0.1",
        "security.fileuri.strict_origin_policy": true,
        "browser.download.alwaysOpenPanel": false } }
    : { executablePath: onPath("chromium"), downloadBehavior: { policy: "allow", downloadPath: downloads },
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic", ...flags, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])] });
  return { browser, downloads };
}

export async function until(what, test, seconds = 90) {
  for (const end = Date.now() + 1000 * seconds; Date.now() < end; await sleep(50)) {
    const value = await test();
    if (value) return value;
  }
  throw new Error(`waited in vain for ${what}`);
}

export class App {
  errors = [];

  // `prepare` runs in the page before its own scripts.
  static async open({ browser, downloads }, address, viewport = DESKTOP, prepare = null) {
    const app = Object.assign(new App(), { page: await browser.newPage(), downloads });
    app.page.on("pageerror", (error) => app.errors.push(error.message));
    if (prepare) await app.page.evaluateOnNewDocument(prepare);
    await app.page.setViewport(viewport);
    await app.go(address);
    return app;
  }

  async go(address) {
    await this.page.goto(address);
    await this.page.waitForSelector("body[data-ready]");
  }

  // Of what is shown.
  text(selector) {
    return this.page.$$eval(selector, (all) => all.filter((each) => each.checkVisibility()).map((each) => each.innerText).join("\n"));
  }

  async sees(selector, pattern) {
    let last;
    await until(pattern, async () => pattern.test((last = await this.text(selector)))).catch(async (error) => {
      throw new Error(`${error.message} in ${selector}, which says "${last}". Notices: "${await this.text("#notices")}" ${this.errors}`);
    });
    return last;
  }

  async find(label, within = "body") {
    return until(`the button "${label}"`, async () => (await this.page.evaluateHandle((text, selector) =>
      [...document.querySelectorAll(`${selector} :is(button, a)`)]
        .find((each) => each.textContent === text && each.checkVisibility() && !each.closest("[inert]")), label, within)).asElement());
  }

  async click(label, within) {
    await (await this.find(label, within)).click();
  }

  async pick(...paths) {
    await (await this.page.$("#picker")).uploadFile(...paths.map((path) => resolve(scratch, path)));
  }

  async checked(title) {
    await this.sees("#title", title);
    await until("the end of the check", () => this.page.$eval("#work", (work) => work.hidden));
  }

  async download(label, name, within) {
    await this.click(label, within);
    await until(name, () => readdirSync(this.downloads).includes(name) && !readdirSync(this.downloads).some((each) => /\.(part|crdownload)$/.test(each)));
    return join(this.downloads, name);
  }

  // A real click would go to the game, if that has the pointer.
  async closePlayer() {
    await (await this.find("Back to the report")).evaluate((button) => button.click());
    await until("the report", async () => !(await this.page.$(".player")));
  }
}
