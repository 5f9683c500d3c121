// The IWADs: the user's own, which the browser remembers, and those beside the site.
import { asArgument, fetchBlob, run } from "./commands.js";
import { Shelf } from "./storage.js";

export class Games {
  shelf = new Shelf("games");
  /** @type {Game[]} */
  own = [];

  /** @param {string[]} names Those beside the site. */
  constructor(names) {
    /** @type {Game[]} */
    this.offered = names.map((name) => ({ name }));
  }

  async load() {
    this.own = await this.shelf.list();
  }

  /** The user's hides an offered one of its name. */
  all() {
    return [...this.own, ...this.offered.filter(({ name }) => !this.own.some((own) => own.name === name))];
  }

  /**
   * @param {string} name
   * @param {AbortSignal} signal
   * @param {(share: number) => void} onProgress
   */
  async fetch(name, signal, onProgress) {
    const game = this.offered.find((each) => each.name === name);
    if (game) game.blob ??= await fetchBlob(`games/${encodeURIComponent(name)}`, signal, onProgress);
  }
}

/**
 * Many a map's WAD calls itself an IWAD, so the program is asked too.
 * @param {NamedFile} file
 * @param {AbortSignal} signal
 */
export async function isGame(file, signal) {
  if ((await file.blob.slice(0, 4).text()) !== "IWAD") return false;
  const args = ["wad", "list", asArgument(file.name), "--lump", "PLAYPAL", "--lump", "COLORMAP"];
  return (await run({ args, files: [file], games: [] }, signal)).status === 0;
}

/**
 * Whether the program would find it unasked, which it does by name.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export async function hasUsualName({ name }, signal) {
  return Boolean((await run({ args: ["wad", "list"], files: [], games: [{ name }] }, signal)).lacksGame);
}
