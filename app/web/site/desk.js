// The open project on the page: its report, its buttons and the progress of its check.
import { Actions } from "./actions.js";
import { checkQuickly, searchMaps } from "./checking.js";
import { describe, isCancellation, run } from "./commands.js";
import { button, notify, part, showShare } from "./widgets.js";

/** @import { Watcher } from "./checking.js" */
/** @import { Games } from "./games.js" */
/** @import { Page } from "./page.js" */
/** @import { Project } from "./project.js" */

/**
 * @param {string} doing
 * @param {number} share
 */
export function showProgress(doing, share) {
  part("work").hidden = false;
  if (part("doing").textContent !== doing) part("doing").textContent = doing;
  showShare(part("progress"), share);
}

/** @implements {Watcher} */
export class Desk {
  /** @type {ReportView | undefined} */
  report;
  /** @type {Page | undefined} */
  page;
  /** @type {Promise<Page> | undefined} */
  #quickCheck;
  /** @type {Set<string> | undefined} */
  #unsearched;
  /** @type {string[]} */
  #demoLumps = [];
  #canceller = new AbortController();
  #isClosed = false;

  /**
   * @param {Project} project
   * @param {Games} games
   * @param {string} chosenGame
   * @param {(files: NamedFile[]) => void} reopen
   */
  constructor(project, games, chosenGame, reopen) {
    this.project = project;
    this.games = games;
    this.chosenGame = chosenGame;
    this.actions = new Actions(project, () => this.ready(), reopen);
  }

  /** Settles once the project has its game and a first report. One that failed is tried again. */
  async ready() {
    if (!this.#quickCheck && this.#canceller.signal.aborted) this.#canceller = new AbortController();
    this.#quickCheck ??= checkQuickly(this.project, this.games, this.chosenGame, this, this.#canceller.signal).catch((error) => {
      this.#quickCheck = undefined;
      throw error;
    }).finally(() => this.#endProgress());
    await this.#quickCheck;
  }

  /** Does what is left of the check. */
  async check() {
    if (this.#canceller.signal.aborted) this.#canceller = new AbortController();
    const { signal } = this.#canceller;
    try {
      await this.ready();
      const page = /** @type {Page} */ (this.page);
      if (!this.#unsearched) this.#warnOfWrongGame(page);
      this.#unsearched ??= new Set(page.data.maps.map(({ name }) => name));
      await Promise.all([searchMaps(this.project, page, this.#unsearched, this, signal), this.#findDemos(signal)]);
    } catch (error) {
      if (this.#isClosed) return;
      const goOn = button(isCancellation(error) ? "Go on" : "Try again", () => {
        notice.remove();
        this.check();
      });
      const notice = isCancellation(error) ? notify("warning", "The check was cancelled. What it did not reach is marked as not checked.", goOn)
        : notify("error", describe(error), goOn);
    }
    this.#endProgress();
  }

  /** @param {Page} page */
  #warnOfWrongGame(page) {
    const { game } = this.project;
    if (game && !this.chosenGame && !/heretic|blasphem/i.test(game.name) && page.data.maps.some(({ target }) => target === "heretic"))
      notify("warning", "These are maps for Heretic. To check their textures, and to see and play them, drop heretic.wad or Blasphemer's IWAD here.");
  }

  /** @param {AbortSignal} signal */
  async #findDemos(signal) {
    const inputs = this.project.files.length ? this.project.inputs() : [];
    const args = ["wad", "list", ...inputs, "--lump", "DEMO?", "--json"];
    const { status, out } = await run(inputs.length ? { args, files: this.project.files, games: [] } : this.project.command(args), signal);
    /** @type {{lumps: {name: string}[]}[]} */
    const files = status ? [] : JSON.parse(out).files;
    this.#demoLumps = [...new Set(files.flatMap(({ lumps }) => lumps.map(({ name }) => name)))];
    if (this.#demoLumps.length) this.showTools();
  }

  cancel() {
    this.#canceller.abort();
  }

  close() {
    this.#endProgress();
    this.#isClosed = true;
    this.cancel();
  }

  #endProgress() {
    if (!this.#isClosed) part("work").hidden = true;
  }

  showTools() {
    if (this.page) part("tools").replaceChildren(...el("div", null, this.actions.forProject(this.page, this.#demoLumps)).childNodes);
  }

  progress = (/** @type {string} */ doing, /** @type {number} */ share) => {
    if (!this.#isClosed) showProgress(doing, share);
  };

  show = (/** @type {Page} */ page) => {
    if (this.#isClosed) return;
    const { title, game, files } = this.project;
    const sections = page.copy();
    this.page = page;
    this.actions.maps = page.data.maps;
    document.title = `${title} - Nodeline`;
    part("title").replaceChildren(title, game && files.length ? el("span.dim", null, ` with ${game.name}`) : "");
    part("welcome").hidden = true;
    part("report").hidden = part("tools").hidden = false;
    part("report").replaceChildren(el("main", null, sections));
    this.showTools();
    this.report = new ReportView(sections[0], this.actions);
  };

  /**
   * @param {Page} page
   * @param {number} place
   */
  update(page, place) {
    this.report?.update(place, document.importNode(page.sections[place], true), page.data);
  }

  /**
   * @param {unknown} error
   * @param {string} map
   */
  fail(error, map) {
    notify("error", `The limits of ${map} were not checked. ${describe(error)}`);
  }

  wanted() {
    return this.page?.data.maps[(this.report?.shown ?? 0) - 1]?.name;
  }
}
