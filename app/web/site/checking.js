// Checking a project: all of it quickly, and then each map with the search for its worst views.
import { asArgument, isCancellation, run } from "./commands.js";
import { PAGE_PATH, Page } from "./page.js";

/** @import { Games } from "./games.js" */
/** @import { Project } from "./project.js" */

const MOST_WORKERS = 8;

/**
 * @typedef {object} Watcher
 * @property {(doing: string, share: number) => void} progress The share is NaN if it is not known.
 * @property {(page: Page) => void} show
 * @property {(page: Page, place: number) => void} update
 * @property {(error: unknown, map: string) => void} fail
 * @property {() => string | undefined} wanted The map that is being looked at.
 */

/**
 * Leaves the project with its game. While that is fetched, a check without one is shown.
 * @param {Project} project
 * @param {Games} games
 * @param {string} chosen A game's name, or nothing for the program's own choice.
 * @param {Watcher} watcher
 * @param {AbortSignal} signal
 */
export async function checkQuickly(project, games, chosen, watcher, signal) {
  const args = ["check", ...project.inputs(), "--no-limits", "--html", PAGE_PATH];
  /** @param {Game[]} offered */
  const check = (offered) => {
    watcher.progress("Checking", NaN);
    const choice = chosen && offered.length ? ["--iwad", asArgument(chosen)] : [];
    return run({ args: [...args, ...choice], files: project.files, games: offered }, signal);
  };
  let outcome = await check(games.all());
  const { game } = outcome;
  if (outcome.lacksGame && game) {
    const early = project.files.length && check([]).then(Page.from).then(watcher.show).catch(() => {}); // The next check tells of any fault.
    await Promise.all([early, games.fetch(game, signal, (share) => watcher.progress(`Fetching ${game}`, share))]);
    outcome = await check(games.all());
  }
  project.game = games.all().find(({ name }) => name === outcome.game);
  const page = await Page.from(outcome);
  watcher.show(page);
  return page;
}

/**
 * @param {Project} project
 * @param {Page} page
 * @param {Set<string>} names The maps to search. Each is removed once it is done.
 * @param {Watcher} watcher
 * @param {AbortSignal} signal
 */
export async function searchMaps(project, page, names, watcher, signal) {
  const total = new Set(page.data.maps.map(({ name }) => name)).size;
  const waiting = new Set(names);
  /** @type {Map<string, number>} */
  const shares = new Map();
  const tell = () => {
    const done = total - names.size;
    watcher.progress(`Searching for the worst views: ${number(done)} of ${counted(total, "map")} done`,
      [...shares.values()].reduce((sum, share) => sum + share, done) / total);
  };
  /** @param {string} name */
  const search = async (name) => {
    const command = project.command(["check", ...project.inputs(), `--map=${name}`, "--html", PAGE_PATH]);
    const outcome = await run(command, signal, (share) => {
      shares.set(name, Math.max(share, shares.get(name) ?? 0));
      tell();
    });
    const fuller = await Page.from(outcome);
    signal.throwIfAborted();
    for (const place of page.take(fuller)) watcher.update(page, place);
  };
  const work = async () => {
    while (waiting.size) {
      const wanted = watcher.wanted();
      const [name] = wanted !== undefined && waiting.has(wanted) ? [wanted] : waiting;
      waiting.delete(name);
      tell();
      await search(name).catch((error) => (isCancellation(error) ? Promise.reject(error) : watcher.fail(error, name)));
      shares.delete(name);
      names.delete(name);
    }
  };
  await Promise.all(Array.from({ length: Math.min(navigator.hardwareConcurrency, MOST_WORKERS) }, work));
}
