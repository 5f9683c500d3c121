
// The report's overview and its navigation, and the start of every page.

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

function overviewTable(maps, addresses) {
  const ERRORS = 2;
  const columns = overviewColumns(maps, addresses);
  const rows = new Map(maps.map((map) => [map, el("tr", null, columns.map(([, , cell]) => cell(map)))]));
  const body = el("tbody");
  const sort = (column) => {
    const [first, second] = column < ERRORS ? ["ascending", "descending"] : ["descending", "ascending"];
    const isReversed = heads[column].ariaSort === first;
    heads.forEach((head, i) => (head.ariaSort = i !== column ? null : isReversed ? second : first));
    body.replaceChildren(...[...maps].sort((a, b) => (isReversed ? -1 : 1) * columns[column][3](a, b)).map((map) => rows.get(map)));
  };
  const heads = columns.map(([text, kind], i) =>
    el(kind, { scope: "col" }, el("button", { type: "button", click: () => sort(i) }, capitalised(text))));
  sort(ERRORS);
  const panel = el("div.panel.table.sortable", { tabindex: 0, role: "region", "aria-label": "Maps" },
    el("table", null, el("thead", null, el("tr", null, heads)), body));
  const showNotes = (event) => panel.classList.toggle("with-notes", event.target.checked);
  return [panel, el("label.dim.explanation", null, el("input", { type: "checkbox", change: showNotes }), " Count notes too")];
}

function showOverview(section, report, addresses) {
  const failing = report.maps.filter((map) => map.totals.error).length;
  const verdict = `${counted(report.maps.length, "map")} checked${failing ? `, ${number(failing)} with errors` : ""}.`;
  const searched = report.maps.some((map) => map.peaks.length);
  section.append(el("div", null,
    el("header.heading", null,
      el("div", null, el("h2", { tabindex: -1 }, "Overview"),
        el("p.dim", null, verdict, searched && " Each peak is the worst that was found, not a proven maximum.")),
      totalsPills(report.totals, report.maps)),
    report.groups.length > 0 &&
      el("section.panel.file-findings", null, el("h3", null, "Findings about the files"), findingsList(report.groups)),
    report.maps.length > 0 && overviewTable(report.maps, addresses),
    searched && explanation("rating")));
}

// A map's address is its name, so that a link survives the next check. Its view is made when it is
// first shown.
function startReport(overview) {
  const report = dataOf(overview);
  const sections = [overview, ...document.querySelectorAll(".map-view")];
  const addresses = ["#overview"];
  for (const map of report.maps) {
    const hasNamesake = report.maps.some((other) => other !== map && other.name === map.name);
    map.source = hasNamesake && fileName(map.file);
    const address = `#${encodeURIComponent(map.name).replaceAll("'", "%27")}`;
    addresses.push(address === "#" || addresses.includes(address) ? `${address}/${addresses.length}` : address);
  }
  const links = [el("a", { href: addresses[0] }, "Overview"), ...report.maps.map((map, i) =>
    el(`a.${toneOf(map)}`, { href: addresses[i + 1] },
      el("span.name", null, map.name, map.source && el("span.source", null, map.source)),
      el("span.count", { title: "Errors and warnings" }, map.totals.error + map.totals.warning || "")))];
  overview.parentNode.before(el("nav", { "aria-label": "Maps" }, links));
  showOverview(overview, report, addresses.slice(1));

  const isAboutOneMap = report.maps.length === 1 && report.groups.every((group) => group.severity === "note");
  const views = new Map();
  const route = (event) => {
    const hash = location.hash.replace(/\/[^/]+\/[a-z]+\/\d+$/i, "");
    const named = addresses.includes(hash) ? addresses.indexOf(hash) : addresses.findIndex((each) => each.toLowerCase() === hash.toLowerCase());
    const shown = named < 0 ? Number(isAboutOneMap) : named;
    const isNew = sections[shown].hidden;
    sections.forEach((section, i) => {
      section.hidden = i !== shown;
      links[i].setAttribute("aria-current", i === shown ? "page" : "false");
    });
    if (shown && !views.has(shown)) views.set(shown, new MapView(sections[shown], `${addresses[shown]}/`));
    links[shown].scrollIntoView({ block: "nearest", inline: "nearest" });
    if (isNew && event) {
      sections[shown].querySelector("h2").focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    views.get(shown)?.followAddress();
  };
  addEventListener("hashchange", route);
  route();
}

for (const section of document.querySelectorAll(".map-view:not([hidden])")) {
  const view = new MapView(section);
  addEventListener("hashchange", () => view.followAddress());
  view.followAddress();
}
document.querySelectorAll("svg.zoomable").forEach(makeZoomable);
document.querySelectorAll("body.report .overview").forEach(startReport);
