
// The report's overview: the findings about the files, and a table of the maps.

function toneOf(map) {
  return map.totals.error ? "error" : map.totals.warning ? "warning" : caveats([map]).length ? "note" : "safe";
}

function fullness(peak) {
  return peak ? peak.count / peak.limit : 0;
}

function worseFirst(a, b) {
  const fullest = (map) => Math.max(0, ...map.peaks.map(fullness));
  return b.totals.error - a.totals.error || b.totals.warning - a.totals.warning || fullest(b) - fullest(a);
}

function peakCell(peak) {
  if (!peak?.count) return el("td.peak.none", null, "–");
  return el(`td.peak.${ratingClass(peak)}`, { title: `${peak.rating}: the limit is ${number(peak.limit)}` },
    el("span", null, number(peak.count), peak.rating !== "Safe" && el("span.rating", null, peak.rating)), gauge(peak));
}

// Each column is its heading, its kind, its cell, and the order that it first sorts in.
function overviewColumns(maps, addresses) {
  const counters = maps.find((map) => map.peaks.length)?.peaks.map((peak) => peak.counter) ?? [];
  const name = (map) => el("th", { scope: "row" },
    el("a", { href: addresses[maps.indexOf(map)] }, map.name), map.source && el("span.source", null, map.source));
  const counts = (severity, kind, order) => [`${severity}s`, `th.${kind}`,
    (map) => el(`td.${kind}.${map.totals[severity] ? severity : "none"}`, null, number(map.totals[severity])),
    order ?? ((a, b) => b.totals[severity] - a.totals[severity])];
  return [
    ["map", "th", name, (a, b) => maps.indexOf(a) - maps.indexOf(b)],
    ["target", "th", (map) => el("td.dim", null, map.target), (a, b) => a.target.localeCompare(b.target)],
    counts("error", "number", worseFirst),
    counts("warning", "number"),
    counts("note", "number.notes"),
    ...counters.map((counter, c) =>
      [counter, "th.peak", (map) => peakCell(map.peaks[c]), (a, b) => fullness(b.peaks[c]) - fullness(a.peaks[c])]),
  ];
}

class OverviewTable {
  static ERRORS = 2;

  constructor(maps, addresses) {
    this.maps = maps;
    this.addresses = addresses;
    this.column = OverviewTable.ERRORS;
    this.isReversed = false;
    this.head = el("tr");
    this.body = el("tbody");
    const panel = el("div.panel.table.sortable", { tabindex: 0, role: "region", "aria-label": "Maps" },
      el("table", null, el("thead", null, this.head), this.body));
    const showNotes = (event) => panel.classList.toggle("with-notes", event.target.checked);
    this.elements = [panel, el("label.dim.explanation", null, el("input", { type: "checkbox", change: showNotes }), " Count notes too")];
  }

  sortBy(column) {
    this.isReversed = column === this.column && !this.isReversed;
    this.column = column;
    this.draw();
  }

  // The focus stays on its heading or its map.
  draw() {
    const columns = overviewColumns(this.maps, this.addresses);
    columns.forEach(([text, kind], i) => {
      const head = this.head.children[i] ??
        this.head.appendChild(el(kind, { scope: "col" }, el("button", { type: "button", click: () => this.sortBy(i) }, capitalised(text))));
      const ascends = i < OverviewTable.ERRORS !== this.isReversed;
      head.ariaSort = i !== this.column ? null : ascends ? "ascending" : "descending";
    });
    const focused = this.body.querySelector(":focus")?.hash;
    const sorted = [...this.maps].sort((a, b) => (this.isReversed ? -1 : 1) * columns[this.column][3](a, b));
    this.body.replaceChildren(...sorted.map((map) => el("tr", null, columns.map(([, , cell]) => cell(map)))));
    [...this.body.querySelectorAll("a")].find((link) => link.hash === focused)?.focus({ preventScroll: true });
  }
}

class Overview {
  constructor(section, report, addresses) {
    this.report = report;
    this.table = new OverviewTable(report.maps, addresses);
    this.verdict = el("p.dim");
    this.pills = el("div");
    this.ratings = explanation("rating");
    section.append(el("div", null,
      el("header.heading", null, el("div", null, el("h2", { tabindex: -1 }, "Overview"), this.verdict), this.pills),
      report.groups.length > 0 &&
        el("section.panel.file-findings", null, el("h3", null, "Findings about the files"), findingsList(report.groups)),
      report.maps.length > 0 && this.table.elements,
      this.ratings));
    this.draw();
  }

  draw() {
    const { maps, totals } = this.report;
    const failing = maps.filter((map) => map.totals.error).length;
    const searched = maps.some((map) => map.peaks.length);
    this.verdict.textContent = `${counted(maps.length, "map")} checked${failing ? `, ${number(failing)} with errors` : ""}.` +
      (searched ? " Each peak is the worst that was found, not a proven maximum." : "");
    this.pills.replaceChildren(totalsPills(totals, maps));
    this.ratings.hidden = !searched;
    this.table.draw();
  }
}
