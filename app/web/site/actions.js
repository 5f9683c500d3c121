// What can be done with a project: the buttons above its report, and those in it.
import { asArgument } from "./commands.js";
import { runJob } from "./jobs.js";
import { openPlayer } from "./player.js";
import { isDemo, isPatch } from "./project.js";
import { button, download } from "./widgets.js";

/** @import { Page } from "./page.js" */
/** @import { Project } from "./project.js" */

const SKILLS = ["Very easy", "Easy", "Medium", "Hard", "Nightmare"];
const UNPLAYED_TARGETS = ["hexen", "strife", "udmf"];
const OUTPUT = "built";

let skill = 3;

/** @param {Blob} blob
 * @returns {Promise<string>} */
function dataAddress(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(blob);
  });
}

/** The options that give the view of a command which a text quotes.
 * @param {string} text */
function viewIn(text) {
  return text.match(/--at [-\d.,]+( --(bam|look|sector|target) [-\w.:]+)*/g)?.at(-1)?.split(" ");
}

/** @implements {MapActions} */
export class Actions {
  /** @type {MapSummary[]} */
  maps = [];

  /**
   * @param {Project} project
   * @param {() => Promise<void>} ready Settles once the project has its game.
   * @param {(files: NamedFile[]) => void} reopen
   */
  constructor(project, ready, reopen) {
    this.project = project;
    this.ready = ready;
    this.reopen = reopen;
  }

  /** @param {MapSummary} [map] */
  #inputs(map) {
    const isHidden = map && this.maps.findLast(({ name }) => name === map.name)?.file !== map.file;
    return this.project.inputs(isHidden ? map : undefined);
  }

  /**
   * @param {"walk" | "play" | "watch"} mode
   * @param {string[]} args
   * @param {NamedFile[]} [more]
   */
  async #open(mode, args, more) {
    await this.ready();
    await openPlayer(mode, this.project.command(args, more), this.maps.some(({ target }) => target === "heretic"));
  }

  /**
   * @param {MapSummary} map
   * @param {string[]} [place]
   */
  walk(map, place = []) {
    return this.#open("walk", ["walk", ...this.#inputs(map), `--map=${map.name}`, ...place]);
  }

  /** @param {MapSummary} [map] Without one, the game starts at its title. */
  play(map) {
    return this.#open("play", ["play", ...this.#inputs(map), ...(map ? ["-warp", map.name, "-skill", String(skill)] : []), "-shotdir", "."]);
  }

  /**
   * @param {NamedFile | string} demo A file, or the name of a lump.
   * @param {MapSummary} [map]
   */
  watch(demo, map) {
    const files = typeof demo === "string" ? [] : [{ name: `${demo.name.split("/").pop()}`, blob: demo.blob }];
    const name = typeof demo === "string" ? demo : files[0].name;
    return this.#open("watch", ["play", ...this.#inputs(map), "-playdemo", asArgument(name), "-shotdir", "."], files);
  }

  /** @param {MapSummary} map
   * @param {boolean} withMonsters */
  async playtest(map, withMonsters) {
    await this.ready();
    const more = ["--skill", String(skill), ...(withMonsters ? ["--monsters"] : [])];
    await runJob({
      title: `Playtest of ${map.name}`,
      about: "A search for a way to the exit, from a pistol start. A demo is a proof; finding none is not.",
      command: this.project.command(["playtest", ...this.#inputs(map), `--map=${map.name}`, ...more]),
      printsTable: false,
      present: async (file, close) => {
        if (file.name.endsWith(".svg"))
          return el("img", { src: await dataAddress(new Blob([file.blob], { type: "image/svg+xml" })), alt: "The route" });
        const watch = () => {
          close();
          this.watch(file, map);
        };
        return isDemo(file) && el("div.controls", null, el("code", null, file.name), button("Watch", watch, true), button("Download", () => download(file)));
      },
    });
  }

  /**
   * @param {NamedFile} input
   * @param {boolean} fits
   */
  async build(input, fits) {
    await this.ready();
    const { project } = this;
    const args = ["build", asArgument(input.name), "-o", `${OUTPUT}-${input.name}`];
    const patches = project.files.filter(isPatch).flatMap(({ name }) => ["--deh", asArgument(name)]);
    await runJob({
      title: fits ? `Fitting ${input.name} to the limits` : `Rebuilding ${input.name}`,
      about: fits
        ? "A search for nodes that cure visplane overflows, with no change to the map. It can take minutes for each map that overflows."
        : "New nodes, BLOCKMAP and REJECT for each map. Nothing else changes.",
      command: fits ? project.command([...args, "--fit-limits", ...patches]) : { args, files: [input], games: [] },
      printsTable: true,
      present: (file, close) => {
        const check = () => {
          close();
          this.reopen(project.files.map((each) => (each === input ? { name: input.name, blob: file.blob } : each)));
        };
        return el("div.controls", null, el("code", null, file.name), button("Download", () => download(file), true), button("Check it", check));
      },
    });
  }

  /**
   * @param {Page} page
   * @param {string[]} lumps The demos that are in the WADs.
   */
  forProject(page, lumps) {
    const { files, demos, title } = this.project;
    const withMaps = files.filter(({ name }) => this.maps.some(({ file }) => `${file}/`.replace(/^\.\//, "").startsWith(`${name}/`)));
    const toWatch = [...demos, ...lumps];
    const fileMenu = el("select", { "aria-label": "File to build", hidden: withMaps.length < 2 }, withMaps.map(({ name }) => el("option", null, name)));
    const demoMenu = el("select", { "aria-label": "Demo" }, toWatch.map((demo) => el("option", null, typeof demo === "string" ? demo : demo.name)));
    return [
      button("Save the report", () => download({ name: `${title.split(/[,.]/)[0]}-report.html`, blob: page.asFile() })),
      withMaps.length > 0 && [
        fileMenu,
        button("Rebuild the nodes", () => this.build(withMaps[fileMenu.selectedIndex], false)),
        button("Fit to the limits", () => this.build(withMaps[fileMenu.selectedIndex], true))],
      this.maps.length > 0 && !this.maps.every(({ target }) => UNPLAYED_TARGETS.includes(target)) && button("Start the game", () => this.play()),
      toWatch.length > 0 && [demoMenu, button("Watch", () => this.watch(toWatch[demoMenu.selectedIndex]))],
    ];
  }

  /** @param {MapSummary} map */
  forMap(map) {
    const skills = el("select", { change: () => (skill = skills.selectedIndex + 1) },
      SKILLS.map((name, i) => el("option", { selected: i + 1 === skill }, name)));
    return map.plan && el("div.controls.map-actions", null,
      button("Walk", () => this.walk(map), true),
      !UNPLAYED_TARGETS.includes(map.target) && [
        button("Play", () => this.play(map), true),
        el("label", null, "Skill", skills),
        button("Playtest", () => this.playtest(map, false)),
        button("Playtest with monsters", () => this.playtest(map, true))]);
  }

  /**
   * @param {MapSummary} map
   * @param {Finding} finding
   */
  forFinding(map, { message, x, y }) {
    const place = viewIn(message) ?? [`--towards=${x},${y}`];
    return map.plan && x !== undefined && el("div.finding-actions", null, button("Walk there", () => this.walk(map, place)));
  }

  /**
   * @param {MapSummary} map
   * @param {{arguments: string}} view
   */
  forView(map, view) {
    return button("Walk there", () => this.walk(map, viewIn(view.arguments)), true);
  }
}
