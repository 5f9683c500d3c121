// The files that are open, and the commands that are about them.
import { Trouble, asArgument, run } from "./commands.js";

const MOST_MEGABYTES = 512;

/** @param {NamedFile} file */
export const isDemo = ({ name }) => /\.lmp$/i.test(name);

/** @param {NamedFile} file */
export const isPatch = ({ name }) => /\.(deh|bex)$/i.test(name);

/**
 * Copies them, since a browser cannot read a file that an editor has saved again.
 * @param {File[]} files
 * @returns {Promise<NamedFile[]>}
 */
export async function readFiles(files) {
  if (files.reduce((sum, { size }) => sum + size, 0) > MOST_MEGABYTES * 2 ** 20)
    throw new Trouble(`${files.map(({ name }) => name).join(", ")}: a browser takes up to ${MOST_MEGABYTES} MB at a time. The desktop program takes more.`);
  const twin = files.find(({ name }, i) => files.findIndex((other) => other.name === name) !== i);
  if (twin) throw new Trouble(`Two of the files are called ${twin.name}. Rename one.`);
  return Promise.all(files.map(async (file) => {
    try {
      return { name: file.name, blob: new Blob([await file.arrayBuffer()]) };
    } catch (error) {
      throw error instanceof DOMException ? new Trouble(`${file.name} cannot be read. If it is a folder, drop the files in it.`) : error;
    }
  }));
}

/**
 * The demos of a zip, after the zip itself unless it has nothing else. Any other file is left as it is.
 * @param {NamedFile} file
 * @param {AbortSignal} signal
 */
export async function withDemosUnpacked(file, signal) {
  if (!/\.zip$/i.test(file.name)) return [file];
  const { status, outputs } = await run({ args: ["demos", asArgument(file.name)], files: [file], games: [] }, signal);
  return status === 1 ? outputs : [file, ...outputs];
}

export class Project {
  /** The IWAD, once the program has chosen it. It stays unset if that is in one of the files.
   * @type {Game | undefined} */
  game;

  /**
   * @param {NamedFile[]} files WADs, archives and patches, in the order in which they load.
   * @param {NamedFile[]} demos
   */
  constructor(files, demos) {
    this.files = files;
    this.demos = demos;
  }

  get title() {
    return this.files.map(({ name }) => name).join(", ") || (this.game?.name ?? "Nodeline");
  }

  /** @param {MapSummary} [map] One that a later file hides is brought back by naming its WAD once more. */
  inputs(map) {
    const names = this.files.map(({ name }) => name);
    return (map ? [...names, map.file] : names).map(asArgument);
  }

  /**
   * @param {string[]} args
   * @param {NamedFile[]} [more] Files that they name, beside the project's.
   * @returns {Command}
   */
  command(args, more = []) {
    const { game } = this;
    return { args: game ? [...args, "--iwad", asArgument(game.name)] : args, files: [...this.files, ...more], games: game ? [game] : [] };
  }
}
