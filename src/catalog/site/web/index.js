
// The site's index. All the files are searched and sorted in memory, and one page of them is shown.
// The state is in the address, so that a view can be linked to and come back to.
class FileIndex {
  static PAGE_SIZE = 50;
  static GAMES = { doom: "Doom", doom2: "Doom II", heretic: "Heretic", hexen: "Hexen", strife: "Strife", doom64: "Doom 64" };
  static DEFAULTS = { q: "", show: "all", game: "", sort: "name", page: "1" };
  static FILTERS = {
    all: ["All files", () => true],
    maps: ["With maps", (file) => file.maps],
    related: ["With relatives or copies", (file) => file.relatives || file.copies],
    errors: ["With errors", (file) => file.errors],
    ...Object.fromEntries([...RATINGS].reverse().flatMap((rating) => [
      [rating, [`Limits measured: ${rating}`, (file) => file.rating === rating && !file.estimated]],
      [`estimated-${rating}`, [`Limits only estimated: ${rating}`, (file) => file.rating === rating && file.estimated]],
    ])),
    problems: ["Damaged or unreadable", (file) => file.status],
    zips: ["Zips", (file) => file.kind === "zip"],
  };
  // Each is its heading, what it sorts by, and whether it is a number, which sorts highest first.
  static COLUMNS = {
    name: ["File", (file) => file.name.toLowerCase()],
    author: ["Author", (file) => file.author?.toLowerCase()],
    date: ["Date", (file) => file.date],
    game: ["Game", (file) => file.game],
    maps: ["Maps", (file) => file.maps, true],
    linedefs: ["Linedefs", (file) => file.linedefs, true],
    monsters: ["Monsters", (file) => file.monsters, true],
    errors: ["Errors", (file) => file.errors, true],
    relatives: ["Relatives", (file) => file.relatives, true],
    rating: ["Limits", (file) => file.rating && RATINGS.indexOf(file.rating), true],
  };

  // Without case, accents or punctuation.
  static plain(text) {
    return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim();
  }

  static ADDRESS_KEY = "nodeline-index";

  constructor(section, files) {
    this.files = files;
    this.section = section;
    this.orders = new Map();
    const menu = (name, label, choices) =>
      el("select", { name, "aria-label": label, change: (event) => this.change({ [name]: event.target.value }) },
        choices.map(([value, text]) => el("option", { value }, text)));
    const games = [...new Set(files.map((file) => file.game))].filter(Boolean).sort();
    this.controls = [
      el("input", { name: "q", type: "search", "aria-label": "Search", autocomplete: "off",
        placeholder: "Search names, titles, authors, descriptions, rules and hashes",
        input: (event) => this.change({ q: event.target.value }) }),
      menu("show", "Which files", Object.entries(FileIndex.FILTERS).map(([name, [text]]) => [name, text])),
      menu("game", "Game", [["", "Any game"], ...games.map((game) => [game, FileIndex.GAMES[game] ?? game])]),
    ];
    this.heads = Object.entries(FileIndex.COLUMNS).map(([name, [text, , isNumber]]) =>
      el(isNumber ? "th.number" : "th", { scope: "col", "data-sort": name },
        el("button", { type: "button", click: () => this.change({ sort: this.state.sort === name ? `-${name}` : name }) }, text)));
    this.rows = el("tbody");
    this.pagers = [this.pager({ role: "status" }), this.pager()];
    section.append(this.summary(), el("div.controls", null, this.controls), this.pagers[0],
      el("div.panel.table.sortable.files", null, el("table", null, el("thead", null, el("tr", null, el("td"), this.heads)), this.rows)),
      this.pagers[1]);
    addEventListener("hashchange", () => this.readAddress());
    this.readAddress();
  }

  // Its buttons are made once, so that they keep the keyboard's focus.
  pager(attributes) {
    const turn = (text, to) => el("button.chip", { type: "button", click: () => this.turnTo(to()) }, text);
    return el("div.pager", attributes, el("span.found"),
      turn("First", () => 1), turn("Previous", () => this.page - 1), el("span.place"),
      turn("Next", () => this.page + 1), turn("Last", () => this.pages));
  }

  turnTo(page) {
    if (page === this.page || page < 1 || page > this.pages) return;
    this.change({ page: `${page}` });
    scrollTo(0, 0);
  }

  addressWith(changes) {
    const state = { ...this.state, ...changes };
    return `#${new URLSearchParams(Object.entries(state).filter(([name, value]) => value !== FileIndex.DEFAULTS[name]))}`;
  }

  summary() {
    const count = (filter) => this.files.filter(FileIndex.FILTERS[filter][1]).length;
    const tile = (show, value, text) => el("a.meter", { "data-show": show }, el("span.figure", null, el("b", null, number(value))), text);
    return el("div.meters", null,
      tile("all", this.files.length, "files"),
      tile("maps", this.files.reduce((sum, file) => sum + (file.maps ?? 0), 0), "maps"),
      tile("related", count("related"), "files with relatives or copies"),
      tile("errors", count("errors"), "files with errors"),
      tile("problems", count("problems"), "damaged or unreadable"));
  }

  readAddress() {
    this.state = { ...FileIndex.DEFAULTS, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
    if (!Object.hasOwn(FileIndex.FILTERS, this.state.show)) this.state.show = "all";
    if (!Object.hasOwn(FileIndex.COLUMNS, this.state.sort.replace(/^-/, ""))) this.state.sort = "name";
    for (const control of this.controls) control.value = this.state[control.name];
    this.show();
  }

  change(changes) {
    Object.assign(this.state, { page: "1" }, changes);
    history.replaceState(null, "", this.addressWith({}));
    this.show();
  }

  // Files that lack the value come last either way.
  sorted(sort) {
    if (!this.orders.has(sort)) {
      const [, valueOf, isNumber] = FileIndex.COLUMNS[sort.replace(/^-/, "")];
      const sign = sort.startsWith("-") === Boolean(isNumber) ? 1 : -1;
      const pairs = this.files.map((file) => [valueOf(file), file]);
      pairs.sort(([a], [b]) => Number(a === undefined) - Number(b === undefined) || sign * (Number(a > b) - Number(a < b)));
      this.orders.set(sort, pairs.map(([, file]) => file));
    }
    return this.orders.get(sort);
  }

  matching() {
    const { q, show, game, sort } = this.state;
    const words = (q.match(/["“”][^"“”]*["“”]?|[^\s,;"“”]+/g) ?? []).map(FileIndex.plain).filter(Boolean);
    const has = (file, word) => {
      file.words ??= FileIndex.plain([file.name, file.aliases, file.title, file.titles, file.names, file.author,
        file.description, file.rules, file.reason].join(" "));
      return file.words.includes(word) || (word.length >= 6 && (file.sha1?.startsWith(word) || file.md5?.startsWith(word)));
    };
    return this.sorted(sort).filter((file) =>
      FileIndex.FILTERS[show][1](file) && (!game || file.game === game) && words.every((word) => has(file, word)));
  }

  show() {
    const found = this.matching();
    const pages = Math.max(1, Math.ceil(found.length / FileIndex.PAGE_SIZE));
    const page = Math.min(pages, Math.max(1, parseInt(this.state.page, 10) || 1));
    const shown = found.slice((page - 1) * FileIndex.PAGE_SIZE, page * FileIndex.PAGE_SIZE);
    this.rows.replaceChildren(...shown.map((file) => this.row(file)));
    if (!shown.length) this.rows.append(el("tr", null, el("td.empty", { colspan: this.heads.length + 1 }, "Nothing matches.")));
    for (const head of this.heads) {
      const isDescending = this.state.sort.startsWith("-") !== head.classList.contains("number");
      head.ariaSort = this.state.sort.replace(/^-/, "") !== head.dataset.sort ? null : isDescending ? "descending" : "ascending";
    }
    this.page = page;
    this.pages = pages;
    for (const pager of this.pagers) {
      pager.classList.toggle("single", pages === 1);
      pager.querySelector(".found").textContent = counted(found.length, "file");
      pager.querySelector(".place").textContent = `Page ${number(page)} of ${number(pages)}`;
      pager.querySelectorAll("button").forEach((button, i) => (button.ariaDisabled = `${page === (i < 2 ? 1 : pages)}`));
    }
    for (const tile of this.section.querySelectorAll("[data-show]")) tile.href = this.addressWith({ show: tile.dataset.show, page: "1" });
    keepSearch(this.addressWith({}));
  }

  row(file) {
    const stem = file.sha1 && `files/${file.sha1.slice(0, 2)}/${file.sha1}`;
    const href = stem ? `${stem}.html` : false;
    const picture = (ending) => el("img", { src: `${stem}-${file.cover}${ending}.png`, alt: "", loading: "lazy" });
    const count = (value, tone = "plain") => el(`td.number.${value ? tone : "none"}`, null, value ? number(value) : "–");
    const cover = file.cover === undefined
      ? el("span.blank", null, file.status ? "?" : file.kind === "zip" ? "zip" : "no map")
      : [file.screenshot ? picture("") : null, picture("-plan")];
    return el("tr", null,
      el("td.cover", null, el("a", { href, tabindex: -1, "aria-hidden": true }, cover)),
      el("th.name", { scope: "row" },
        el(href ? "a" : "span", { href }, file.name),
        file.copies > 0 && el("span.dim", null, ` and ${file.copies === 1 ? "a copy" : `${number(file.copies)} copies`}`),
        file.status
          ? el("p.error", { title: file.sha1 ? false : file.aliases }, el("span.severity", null, file.status), ` ${file.reason}`)
          : el("p", { title: file.description?.slice(0, 240) ?? false }, file.title)),
      el("td.author", null, el("p", null, file.author)),
      el("td.none", null, file.date ?? "–"),
      el("td.none", null, FileIndex.GAMES[file.game] ?? "–"),
      count(file.maps), count(file.linedefs), count(file.monsters), count(file.errors, "error"), count(file.relatives, "kin"),
      RATINGS.includes(file.rating)
        ? el(`td.number.rated-${file.rating}`, { title: file.estimated ? "Only an estimate: no view was tried" : false },
          el("span.rating", null, file.rating), file.estimated > 0 && el("p.dim", null, "estimated"))
        : count(0));
  }
}

// The links to the index lead back to the last search. A browser may forbid the storage.
function keepSearch(address) {
  try {
    if (address !== undefined) sessionStorage.setItem(FileIndex.ADDRESS_KEY, address);
    address = sessionStorage.getItem(FileIndex.ADDRESS_KEY);
  } catch {
    // The index's own links still work.
  }
  const link = document.querySelector("body.site .masthead nav a");
  link?.setAttribute("href", `${link.getAttribute("href").split("#")[0]}${address ?? ""}`);
}

keepSearch();
for (const section of document.querySelectorAll("body.site .index")) new FileIndex(section, FILES);
