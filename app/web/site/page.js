// A report as `nodeline check --html` wrote it, whose maps can be replaced by fuller checks of them.
import { Trouble, plainly } from "./commands.js";

export const PAGE_PATH = ".nodeline-report.html";

export class Page {
  /** @param {string} html */
  constructor(html) {
    this.document = new DOMParser().parseFromString(html, "text/html");
    const [overview, ...sections] = this.document.querySelectorAll("main > section");
    this.overview = overview;
    this.sections = sections;
    /** @type {OverviewData} */
    this.data = dataOf(this.overview);
  }

  /** @param {Outcome} outcome Of a check that was to write PAGE_PATH. */
  static async from({ outputs, err }) {
    const file = outputs.find(({ name }) => name === PAGE_PATH);
    if (!file) throw new Trouble(plainly(err));
    return new Page(await file.blob.text());
  }

  /**
   * Takes those maps of the other page that this has too.
   * @param {Page} other
   * @returns {number[]} Their places here.
   */
  take(other) {
    const { maps, totals } = this.data;
    /** @type {number[]} */
    const places = [];
    other.data.maps.forEach((map, i) => {
      const place = maps.findIndex(({ name, file }, at) => name === map.name && file === map.file && !places.includes(at));
      if (place < 0) return;
      for (const kind of Object.keys(totals)) totals[kind] += map.totals[kind] - maps[place].totals[kind];
      maps[place] = map;
      this.sections[place].replaceWith(other.sections[i]);
      this.sections[place] = other.sections[i];
      places.push(place);
    });
    return places;
  }

  #storeData() {
    this.overview.children[0].textContent = JSON.stringify(this.data).replaceAll("<", "\\u003c");
  }

  /** Copies of the sections, to be shown. */
  copy() {
    this.#storeData();
    return [this.overview, ...this.sections].map((section) => document.importNode(section, true));
  }

  asFile() {
    this.#storeData();
    return new Blob(["<!DOCTYPE html>\n", this.document.documentElement.outerHTML], { type: "text/html" });
  }
}
