// The folders that the program sees in a worker. Blobs are read where they are, and never changed.

const WORK = "/work", GAMES = "/usr/share/games/doom", FILES = "/files", HOME = "/home/web_user";

/** Thrown through the program, which stops there, when it opens a game that has not been fetched. */
export class LackOfGame extends Error {}

export class Folders {
  /** @type {string | undefined} */
  openedGame;
  /** @type {Map<string, unknown>} */
  #stored = new Map();

  /** @param {Program} program */
  constructor(program) {
    this.fs = program.FS;
  }

  /** @param {Command} command */
  async fill({ files, games, home = [] }) {
    const { fs } = this;
    // Here files have numbers, since WORKERFS mistakes names such as "constructor".
    const blobs = [...files, ...games].map(({ blob }, i) => ({ name: String(i), data: blob ?? new Blob() }));
    for (const folder of [WORK, GAMES, FILES]) fs.mkdirTree(folder);
    fs.mount(fs.filesystems.WORKERFS, { blobs }, FILES);
    files.forEach(({ name }, i) => fs.symlink(`${FILES}/${i}`, `${WORK}/${name}`));
    games.forEach((game, i) => this.#addGame(game, `${FILES}/${files.length + i}`));
    for (const { name, blob } of home) {
      fs.mkdirTree(`${HOME}/${name}`.replace(/\/[^/]*$/, ""));
      fs.writeFile(`${HOME}/${name}`, new Uint8Array(await blob.arrayBuffer()));
      this.#stored.set(name, fs.lookupPath(`${HOME}/${name}`).node);
    }
    fs.chdir(WORK);
  }

  /**
   * @param {Game} game
   * @param {string} path
   */
  #addGame({ name, blob }, path) {
    const { node } = this.fs.lookupPath(path);
    const open = () => {
      this.openedGame = name;
      if (!blob) throw new LackOfGame();
    };
    node.stream_ops = { ...node.stream_ops, open };
    this.fs.symlink(path, `${GAMES}/${name}`);
  }

  /**
   * @param {string} folder
   * @returns {string[]} The paths, from the folder, of the files below it. Links are left out.
   */
  #list(folder) {
    return this.fs.readdir(folder).filter((name) => !/^\.\.?$/.test(name)).flatMap((name) => {
      const { mode } = this.fs.lstat(`${folder}/${name}`);
      if (this.fs.isDir(mode)) return this.#list(`${folder}/${name}`).map((rest) => `${name}/${rest}`);
      return this.fs.isFile(mode) ? [name] : [];
    });
  }

  /**
   * @param {string} folder
   * @param {string} name
   */
  #read(folder, name) {
    return { name, blob: new Blob([this.fs.readFile(`${folder}/${name}`)]) };
  }

  outputs() {
    return this.#list(WORK).map((name) => this.#read(WORK, name));
  }

  /** The saves and settings written since the last call. Each is renamed into place, so it is a new node. */
  newlyStored() {
    return this.#list(HOME).flatMap((name) => {
      const { node } = this.fs.lookupPath(`${HOME}/${name}`);
      if (this.#stored.get(name) === node) return [];
      this.#stored.set(name, node);
      return [this.#read(HOME, name)];
    });
  }
}
