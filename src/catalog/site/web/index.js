
// The site's index. All the files are searched and sorted in memory, and one page of them is shown.
// The state is in the address, so that a view can be linked to and come back to.
class FileIndex {
  static PAGE_SIZE = 50;
  static RATINGS = ["safe", "warning", "critical", "danger"];
  static GAMES = { doom: "Doom", doom2: "Doom II", heretic: "Heretic", hexen: "Hexen", strife: "Strife", doom64: "Doom 64" };
  static DEFAULTS = { q: "", show: "all", game: "", sort: "name", page: "1" };
  static FILTERS = {
    all: ["All files", () => true],
    maps: ["With maps", (file) => file.maps],
    related: ["With relatives or copies", (file) => file.relatives || file.copies],
    errors: ["With errors", (file) => file.errors],
    danger: ["Over an engine limit", (file) => file.rating === "danger"],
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
    rating: ["Limits", (file) => file.rating && FileIndex.RATINGS.indexOf(file.rating), true],
  };

  static plain(text) {
    return text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  }

  constructor(section, files) {
    this.files = files;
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
    this.pagers = [el("div.pager", { role: "status" }), el("div.pager")];
    section.append(this.summary(), el("div.controls", null, this.controls), this.pagers[0],
      el("div.panel.table.files", null, el("table", null, el("thead", null, el("tr", null, el("td"), this.heads)), this.rows)),
      this.pagers[1]);
    addEventListener("hashchange", () => this.readAddress());
    this.readAddress();
  }

  summary() {
    const count = (filter) => this.files.filter(FileIndex.FILTERS[filter][1]).length;
    const tile = (show, value, text) => el("a.meter", { href: `#show=${show}` }, el("span.figure", null, el("b", null, number(value))), text);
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
    const kept = Object.entries(this.state).filter(([name, value]) => value !== FileIndex.DEFAULTS[name]);
    history.replaceState(null, "", `#${new URLSearchParams(kept)}`);
    this.show();
  }

  // Files that lack the value come last either way.
  sorted(sort) {
    if (!this.orders.has(sort)) {
      const [, valueOf, isNumber] = FileIndex.COLUMNS[sort.replace(/^-/, "")];
      const sign = sort.startsWith("-") === Boolean(isNumber) ? 1 : -1;
      const pairs = this.files.map((file) => [valueOf(file), file]);
      pairs.sort(([a], [b]) => (a === undefined) - (b === undefined) || sign * ((a > b) - (a < b)));
      this.orders.set(sort, pairs.map(([, file]) => file));
    }
    return this.orders.get(sort);
  }

  matching() {
    const { q, show, game, sort } = this.state;
    const words = FileIndex.plain(q).split(/\s+/).filter(Boolean);
    const has = (file, word) => {
      file.words ??= FileIndex.plain([file.name, file.aliases, file.title, file.author, file.description, file.rules, file.reason].join(" "));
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
    const turn = (text, to) => el("button.chip", { type: "button", disabled: to === page || to < 1 || to > pages,
      click: () => { this.change({ page: `${to}` }); scrollTo(0, 0); } }, text);
    for (const pager of this.pagers) {
      pager.replaceChildren(el("span.found", null, counted(found.length, "file")));
      if (pages > 1) {
        pager.append(turn("First", 1), turn("Previous", page - 1), `Page ${number(page)} of ${number(pages)}`,
          turn("Next", page + 1), turn("Last", pages));
      }
    }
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
          : el("p", { title: file.description ?? false }, file.title)),
      el("td.author", null, el("p", null, file.author)),
      el("td.none", null, file.date ?? "–"),
      el("td.none", null, FileIndex.GAMES[file.game] ?? "–"),
      count(file.maps), count(file.linedefs), count(file.monsters), count(file.errors, "error"), count(file.relatives, "kin"),
      FileIndex.RATINGS.includes(file.rating)
        ? el(`td.number.rated-${file.rating}`, { title: file.estimated ? "An estimate" : false },
          el("span.rating", null, file.estimated ? `≈ ${file.rating}` : file.rating))
        : count(0));
  }
}

for (const section of document.querySelectorAll("body.site .index")) new FileIndex(section, FILES);
