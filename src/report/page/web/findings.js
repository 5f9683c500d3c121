
// Findings, grouped by rule. A group's rows are made when it is first opened, as it may have 1,000.

const ROWS_OPEN_AT_FIRST = 30;

// `choose(finding, button)` is called for a click; without it the rows are plain text. Gives each
// finding a reveal(), which opens its group and returns its button. `buttonsFor(finding)` is optional.
function findingsList(groups, choose, buttonsFor) {
  let rows = 0;
  return el("div.groups", null, groups.map((group) => {
    const hasDemo = group.findings.some((finding) => finding.demo);
    const isLoud = (group.severity !== "note" || hasDemo) && !group.remaining;
    const open = (isLoud || (groups.length === 1 && Boolean(choose))) && rows < ROWS_OPEN_AT_FIRST;
    rows += group.findings.length + 4;
    return findingGroup(group, choose, buttonsFor, open);
  }));
}

function findingGroup(group, choose, buttonsFor, open) {
  const list = el("ul");
  const fill = () => {
    if (list.firstChild) return;
    list.append(...group.findings.map((finding) => el("li", null, findingRow(finding, choose), buttonsFor?.(finding), demoLink(finding))));
    if (group.omitted) list.append(el("li.finding.dim", null, `and ${number(group.omitted)} more`));
  };
  const details = el(`details.group.${group.severity}`, { open, toggle: fill },
    el("summary", null,
      el("span.severity", null, group.severity),
      el("span.rule", null, group.rule),
      group.remaining && el("span.dim", null, "in the baseline"),
      el("span.count", null, number(group.findings.length + group.omitted))),
    el("p.advice", null, prose(group.symptom), " ", el("b", null, "Cure: "), prose(group.cure)),
    list);
  group.findings.forEach((finding, place) => {
    finding.severity = group.severity;
    finding.address = `${group.rule}/${group.severity}/${place + 1}`;
    finding.reveal = () => {
      details.open = true;
      fill();
      return list.children[place].firstChild;
    };
  });
  if (open) fill();
  return details;
}

// The demo is in the page itself, which so stays one file.
function demoLink(finding) {
  if (!finding.demo) return finding.shown === false && el("span.demo.dim", null, "No demo shows it.");
  const label = `${finding.shown ? "Shown by" : "Demo:"} ${finding.demoName}`;
  return el("a.demo", { href: finding.demo, download: finding.demoName }, label);
}

function findingRow(finding, choose) {
  const hasPosition = finding.x !== undefined;
  const where = hasPosition ? `${Math.round(finding.x)}, ${Math.round(finding.y)}` : finding.file;
  const parts = [el("span", null, prose(finding.message)), " ", where && el("span.where", null, where)];
  if (!choose) return el("div.finding", null, parts);
  return el("button.finding", { type: "button", click: (event) => choose(finding, event.currentTarget) }, parts);
}
