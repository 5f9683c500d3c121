
// One map: its heading, meters, plan, findings and worst views.
class MapView {
  static LAYERS = ["heights", "doors", "secrets", "keys", "things", "findings"];

  // A finding's address is `base` and then its own. A page that can run the program gives `actions`,
  // whose forMap(map), forFinding(map, finding) and forView(map, view) make buttons.
  constructor(section, base = "#", actions = null) {
    this.base = base;
    this.actions = actions;
    const map = (this.map = dataOf(section));
    const choose = this.choose.bind(this);
    const findings = this.findingsPanel(map.plan && choose);
    section.append(el("div", null,
      this.heading(),
      actions?.forMap(map),
      map.search && [peakMeters(map, choose), explanation("rating")],
      el("div.workbench", null, map.plan ? this.planPanel() : el("p.panel.empty", null, "This map cannot be loaded."), findings),
      map.search && worstViews(map, choose, actions)));
    section.addEventListener("keydown", (event) => event.key === "Escape" && this.plan && choose(null));
    this.plan?.camera.resize();
  }

  heading() {
    const { name, file, target, reason, totals, plan } = this.map;
    const counts = plan?.counts.map((count, i) => counted(count, ["linedef", "sector", "thing"][i]));
    const facts = [fileName(file), counts?.join(", "), `checked for ${target}${reason ? ` (${reason})` : ""}`];
    return el("header.heading", null,
      el("div", null, el("h2", { tabindex: -1 }, name), el("p.dim", null, facts.filter(Boolean).join(" · "))),
      totalsPills(totals, [this.map]));
  }

  findingsPanel(choose) {
    const { groups, unchecked } = this.map;
    return el("section.panel.findings", { "aria-label": "Findings" },
      el("h3", null, "Findings"),
      el("div.scroller", null,
        groups.length ? findingsList(groups, choose, (finding) => this.actions?.forFinding(this.map, finding)) : el("p.empty", null, "Nothing was found."),
        unchecked.length > 0 &&
          el("div.unchecked", null, el("h4", null, "Not checked"), unchecked.map((text) => el("p", null, prose(text))))));
  }

  pins() {
    const loud = this.map.groups.filter((group) => group.severity !== "note").flatMap((group) => group.findings);
    return loud.filter((finding) => finding.x !== undefined).map((finding) => ({
      ...finding,
      choose: () => {
        const button = finding.reveal();
        button.focus();
        this.choose(finding, button);
      },
    }));
  }

  planPanel() {
    const label = `Plan of ${this.map.name}. Arrow keys pan, plus and minus zoom, and 0 shows all.`;
    const plan = (this.plan = new Plan(this.map.plan, this.pins(), label));
    const { camera } = plan;
    const scale = el("span.scale");
    const position = el("span.position");
    plan.drawn = () => {
      scale.textContent = `${number(plan.gridStep)} units`;
      scale.style.width = `${plan.gridStep * camera.scale}px`;
    };
    plan.canvas.addEventListener("pointermove", (event) => {
      position.textContent = camera.toWorld(camera.place(event)).map(Math.round).join(", ");
    });
    const tool = (text, title, click) => el("button", { type: "button", title, "aria-label": title, click }, text);
    this.legend = el("div.legend");
    this.panel = el("section.panel.plan", { "aria-label": "Plan" },
      this.toolbar(),
      el("div.stage", null, plan.canvas, scale, position,
        el("div.zoom", null,
          tool("+", "Zoom in", () => camera.zoom(1.5)),
          tool("−", "Zoom out", () => camera.zoom(1 / 1.5)),
          tool("Fit", "Show the whole map", () => camera.fit()))),
      this.legend);
    this.showLegend();
    return this.panel;
  }

  toolbar() {
    const toggle = (layer) => (event) => {
      this.plan.hidden[event.target.checked ? "delete" : "add"](layer);
      this.plan.redraw();
      this.showLegend();
    };
    this.heatMenu = el("select", { change: (event) => this.setHeat(event.target.value) },
      el("option", { value: "" }, "None"),
      this.map.plan.heats.map((heat) => el("option", { value: heat.label }, capitalised(heat.label))));
    return el("div.toolbar", null,
      MapView.LAYERS.map((layer) =>
        el("label", null, el("input", { type: "checkbox", name: layer, checked: true, change: toggle(layer) }), capitalised(layer))),
      el("label.heat", null, "Heat", this.heatMenu));
  }

  setHeat(label) {
    this.heatMenu.value = label;
    this.plan.setHeat(this.map.plan.heats.find((heat) => heat.label === label));
    this.showLegend();
  }

  showLegend() {
    const { inks, floors, heatColours } = this.map.plan;
    const { heat, hidden } = this.plan;
    const ramp = (low, colours, high) =>
      el("span", null, low, el("span.ramp", { style: `background:linear-gradient(90deg,${colours})` }), high);
    const shades = inks.filter((ink) => ink.layer === "heights").map((ink) => ink.colour);
    const labelled = inks.filter((ink) => ink.label && this.plan.shows(ink));
    const entries = labelled.filter((ink) => labelled.find((other) => other.label === ink.label) === ink)
      .map((ink) => el("span", null, inkSample(ink), ink.label));
    if (heat?.estimate) entries.unshift(ramp(`Estimated ${heat.label} 0`, heatColours.slice(0, -1), number(heat.limit)));
    else if (heat) entries.unshift(ramp(`${capitalised(heat.label)} 0`, heatColours, `over ${number(heat.limit)}`));
    else if (shades.length > 1 && !hidden.has("heights")) entries.unshift(ramp(`Floor ${floors[0]}`, shades, `${floors[1]}`));
    this.legend.replaceChildren(...entries, heat?.estimate ? explanation(heat.label) : "");
  }

  // Chooses the finding that the page's address names, if any.
  followAddress() {
    const findings = this.map.groups.flatMap((group) => group.findings);
    const finding = findings.find(({ address }) => `${this.base}${address}`.toLowerCase() === location.hash.toLowerCase());
    if (!this.plan || !(finding || this.chosen)) return;
    const button = finding?.reveal();
    button?.focus();
    this.show(finding ?? null, button);
  }

  // As `show`, but a finding also becomes the page's address.
  choose(object, button, heatLabel) {
    const address = object?.address && `${this.base}${object.address}`;
    if (address && address !== location.hash) history.pushState(null, "", address);
    this.show(object, button, heatLabel);
  }

  // Highlights `object`, or nothing, and marks the button that asked for it.
  show(object, button, heatLabel) {
    this.chosen?.removeAttribute("aria-current");
    this.chosen = button;
    button?.setAttribute("aria-current", "true");
    if (heatLabel) this.setHeat(heatLabel);
    const isPlaced = object && ["x", "linedef", "sector"].some((key) => key in object);
    if (this.plan.show(isPlaced ? object : null)) this.plan.canvas.scrollIntoView({ block: "nearest" });
  }
}

function inkSample(ink) {
  const style = `background:${ink.colour};opacity:${Math.max(ink.opacity, 0.5)};`;
  if (ink.area) return el("i.area", { style });
  if (ink.edges) return el("i.line", { style: `${style}height:${Math.max(ink.size, 1)}px` });
  const corners = ink.corners.map((value, i) => `${50 + 42 * value}%${i % 2 ? "," : ""}`).join(" ").slice(0, -1);
  return el("i.mark", { style: `${style}clip-path:${corners ? `polygon(${corners})` : "circle(36%)"}` });
}
