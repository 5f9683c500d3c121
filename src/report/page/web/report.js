
// The report's navigation, and the start of every page.

// A map's address is its name, so that a link survives the next check.
function mapAddresses(maps) {
  const addresses = [];
  for (const map of maps) {
    const address = `#${encodeURIComponent(map.name).replaceAll("'", "%27")}`;
    const isTaken = ["#", "#overview", ...addresses].includes(address);
    addresses.push(isTaken ? `${address}/${addresses.length + 1}` : address);
  }
  return addresses;
}

// Its pages are numbered from the overview, which is 0. A map's view is made when it is first shown.
class ReportView {
  // `actions` is as for a MapView.
  constructor(overview, actions) {
    this.actions = actions;
    this.data = dataOf(overview);
    const { maps } = this.data;
    for (const map of maps) map.source = maps.some((other) => other !== map && other.name === map.name) && fileName(map.file);
    this.sections = [overview, ...overview.parentNode.querySelectorAll(".map-view")];
    this.addresses = ["#overview", ...mapAddresses(maps)];
    this.links = this.addresses.map((href) => el("a", { href }, "Overview"));
    maps.forEach((map, i) => this.drawLink(i + 1));
    overview.parentNode.before(el("nav", { "aria-label": "Maps" }, this.links));
    this.overview = new Overview(overview, this.data, this.addresses.slice(1));
    this.views = new Map();
    this.shown = 0;
    this.route(false);
  }

  drawLink(page) {
    const map = this.data.maps[page - 1];
    this.links[page].className = toneOf(map);
    this.links[page].replaceChildren(
      el("span.name", null, map.name, map.source && el("span.source", null, map.source)),
      el("span.count", { title: "Errors and warnings" }, map.totals.error + map.totals.warning || ""));
  }

  // Takes a fuller check of one map, with the overview's data as it then is.
  update(place, section, { totals, maps }) {
    const page = place + 1;
    const hadFocus = this.sections[page].contains(document.activeElement);
    this.data.totals = totals;
    Object.assign(this.data.maps[place], maps[place]);
    this.sections[page].replaceWith(section);
    this.sections[page] = section;
    this.views.delete(page);
    this.drawLink(page);
    this.overview.draw();
    if (page !== this.shown) return;
    section.hidden = false;
    this.showView();
    if (hadFocus && !section.contains(document.activeElement)) section.querySelector("h2").focus({ preventScroll: true });
  }

  showView() {
    const { shown, views } = this;
    if (shown && !views.has(shown)) views.set(shown, new MapView(this.sections[shown], `${this.addresses[shown]}/`, this.actions));
    views.get(shown)?.followAddress();
  }

  // Shows the page that the address names.
  route(takesFocus = true) {
    const { addresses, sections, links, data } = this;
    const isAboutOneMap = data.maps.length === 1 && data.groups.every((group) => group.severity === "note");
    const hash = location.hash.replace(/\/[^/]+\/[a-z]+\/\d+$/i, "");
    const named = addresses.includes(hash) ? addresses.indexOf(hash) : addresses.findIndex((each) => each.toLowerCase() === hash.toLowerCase());
    const shown = (this.shown = named < 0 ? Number(isAboutOneMap) : named);
    const isNew = sections[shown].hidden;
    sections.forEach((section, i) => {
      section.hidden = i !== shown;
      links[i].setAttribute("aria-current", i === shown ? "page" : "false");
    });
    links[shown].scrollIntoView({ block: "nearest", inline: "nearest" });
    if (isNew && takesFocus) scrollTo(0, 0);
    this.showView();
    if (isNew && takesFocus && !sections[shown].contains(document.activeElement))
      sections[shown].querySelector("h2").focus({ preventScroll: true });
  }
}

for (const section of document.querySelectorAll(".map-view:not([hidden])")) {
  const view = new MapView(section);
  addEventListener("hashchange", () => view.followAddress());
  view.followAddress();
}
document.querySelectorAll("svg.zoomable").forEach(makeZoomable);
for (const overview of document.querySelectorAll("body.report .overview")) {
  const report = new ReportView(overview);
  addEventListener("hashchange", () => report.route());
}
