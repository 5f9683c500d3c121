
// The worst views of a map. `choose(object, button, counter)` shows something on its plan.

function peakMeters(map, choose) {
  return el("div.meters", null, map.peaks.map((peak, i) =>
    el(`button.meter.${ratingClass(peak)}`,
      { type: "button", disabled: !peak.count, title: "Show its heat and its worst view on the map",
        click: (event) => choose(map.search.views[i], event.currentTarget, peak.counter) },
      el("span.label", null, capitalised(peak.counter)),
      el("span.rating", null, peak.count ? peak.rating : "None"),
      el("span.figure", null, el("b", null, number(peak.count)), ` / ${number(peak.limit)}`),
      gauge(peak))));
}

function worstViews(map, choose, actions) {
  const { tried, reachableOnly, views } = map.search;
  const shown = map.peaks.map((peak, i) => [peak, views[i]]).filter(([peak]) => peak.count);
  const where = reachableOnly ? "where a player can get to" : "wherever a player fits";
  return el("section.views", null,
    el("h3", null, "Worst views"),
    el("p.dim", null, `Each is the worst of ${counted(tried, "view")} tried ${where}, not a proven maximum.`,
      shown.some(([, view]) => view.picture) ? "" : " Pictures need an IWAD.",
      " Run the commands in the folder that has the files."),
    shown.map(([peak, view]) => worstView(map, peak, view, choose, actions)));
}

function worstView(map, peak, view, choose, actions) {
  const link = (object, text, counter) =>
    el("button.chip", { type: "button", click: (event) => choose(object, event.currentTarget, counter) }, text);
  const row = (title, links) => links.length > 0 && [el("dt", null, title), el("dd", null, links)];
  const shares = (kind, list) => list.map(([index, amount]) =>
    link({ [kind]: index }, [`${index} `, el("span.dim", null, `×${number(amount)}`)]));
  const command = (verb) => `nodeline ${verb}${map.search.inputs} ${view.arguments}`;
  return el(`article.view.${ratingClass(peak)}`, null,
    view.picture && pictures(peak, view),
    el("div.facts", null,
      el("h4", null, `${view.approximate ? "About " : ""}${number(peak.count)} ${peak.counter} `,
        el("span.rating", null, peak.rating)),
      el("p.dim", null, `Past ${number(peak.limit)}, ${view.symptom}.`),
      actions?.forView(map, view),
      el("dl", null,
        row("Seen from", [link(view, `${view.x}, ${view.y} facing ${Math.round(view.angle)}°`, peak.counter),
          view.flying ? " in flight" : ""]),
        row("Looking", view.look ? [`${view.look > 0 ? "up" : "down"} by ${Math.abs(view.look)}`] : []),
        row("After moving", view.moves.map(([sector, floor, ceiling]) =>
          link({ sector }, `sector ${sector} to ${floor} / ${ceiling}`))),
        row("Sectors", shares("sector", view.sectors)),
        row("Linedefs", shares("linedef", view.linedefs)))),
    commandLine(command("walk")),
    commandLine(`${command("render")} -o ${peak.counter}.png`));
}

// The second picture holds only the visplanes, and lies over the first.
function pictures(peak, view) {
  const plain = (alt) => el("img", { src: view.picture, alt });
  return el("div.pictures", null,
    el("figure", null, el("div.screen", null, plain(`The view with the most ${peak.counter}`)),
      el("figcaption", null, "The view, brightened")),
    el("figure", null,
      el("div.screen", null, plain(""), el("img", { src: view.planes, alt: "The same view, with its visplanes coloured" })),
      el("figcaption", null, "Each visplane in its own colour")));
}

function commandLine(command) {
  const code = el("code", null, command);
  const copy = async (event) => {
    const button = event.currentTarget;
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(command);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
  };
  return el("div.command", null, code, el("button.chip", { type: "button", click: copy }, "Copy"));
}
