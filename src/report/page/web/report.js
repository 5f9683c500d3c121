
// The report's overview and its navigation, and the start of every page.

function worstSeverity(totals) {
  return totals.error ? "error" : totals.warning ? "warning" : "safe";
}

function overviewTable(maps, addresses) {
  const counters = maps.find((map) => map.peaks.length)?.peaks.map((peak) => peak.counter) ?? [];
  const head = (text, kind = "th.number") => el(kind, { scope: "col" }, capitalised(text));
  const count = (map, severity) =>
    el(`td.number.${map.totals[severity] ? severity : "none"}`, null, number(map.totals[severity]));
  const peakCell = (peak) => (peak?.count
    ? el(`td.peak.${ratingClass(peak)}`, { title: `${peak.rating}: the limit is ${number(peak.limit)}` },
      el("span", null, number(peak.count), peak.rating !== "Safe" && el("span.rating", null, peak.rating)), gauge(peak))
    : el("td.peak.none", null, "–"));
  return el("div.panel.table", { tabindex: 0, role: "region", "aria-label": "Maps" }, el("table", null,
    el("thead", null, el("tr", null, head("map", "th"), head("target", "th"),
      SEVERITIES.map((severity) => head(`${severity}s`)), counters.map((counter) => head(counter, "th.peak")))),
    el("tbody", null, maps.map((map, i) => el("tr", null,
      el("th", { scope: "row" }, el("a", { href: addresses[i] }, map.name), map.source && el("span.source", null, map.source)),
      el("td.dim", null, map.target),
      SEVERITIES.map((severity) => count(map, severity)),
      counters.map((_, c) => peakCell(map.peaks[c])))))));
}

function showOverview(section, report, addresses) {
  const failing = report.maps.filter((map) => map.totals.error).length;
  const verdict = `${counted(report.maps.length, "map")} checked${failing ? `, ${number(failing)} with errors` : ""}.`;
  const searched = report.maps.some((map) => map.peaks.length);
  section.append(el("div", null,
    el("header.heading", null,
      el("div", null, el("h2", { tabindex: -1 }, "Overview"),
        el("p.dim", null, verdict, searched && " Each peak is the worst that was found, not a proven maximum.")),
      totalsPills(report.totals)),
    report.groups.length > 0 &&
      el("section.panel.file-findings", null, el("h3", null, "Findings about the files"), findingsList(report.groups)),
    report.maps.length > 0 && overviewTable(report.maps, addresses)));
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
    el(`a.${worstSeverity(map.totals)}`, { href: addresses[i + 1] },
      el("span.name", null, map.name, map.source && el("span.source", null, map.source)),
      el("span.count", { title: "Errors and warnings" }, map.totals.error + map.totals.warning || "")))];
  overview.parentNode.before(el("nav", { "aria-label": "Maps" }, links));
  showOverview(overview, report, addresses.slice(1));

  const isAboutOneMap = report.maps.length === 1 && report.groups.every((group) => group.severity === "note");
  const views = new Map();
  const route = () => {
    const shown = addresses.includes(location.hash) ? addresses.indexOf(location.hash) : Number(isAboutOneMap);
    sections.forEach((section, i) => {
      section.hidden = i !== shown;
      links[i].setAttribute("aria-current", i === shown ? "page" : "false");
    });
    if (shown && !views.has(shown)) views.set(shown, new MapView(sections[shown]));
    links[shown].scrollIntoView({ block: "nearest", inline: "nearest" });
    return sections[shown];
  };
  addEventListener("hashchange", () => {
    route().querySelector("h2").focus({ preventScroll: true });
    scrollTo(0, 0);
  });
  route();
}

for (const section of document.querySelectorAll(".map-view:not([hidden])")) new MapView(section);
document.querySelectorAll("svg.zoomable").forEach(makeZoomable);
document.querySelectorAll("body.report .overview").forEach(startReport);
