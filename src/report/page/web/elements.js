"use strict";
// Making elements. Strings always become text nodes, so nothing from a WAD is ever read as markup.

// `kind` is a tag with any classes, such as "span.pill.error". An attribute that is a function
// listens for that event, and one that is false or null is left out.
function el(kind, attributes, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== null) element.setAttribute(name, value);
  }
  for (const child of children.flat(2)) if (child || child === 0) element.append(child);
  return element;
}

function dataOf(section) {
  return JSON.parse(section.querySelector(":scope > script").textContent);
}

function number(value) {
  return value.toLocaleString("en-US");
}

function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function fileName(path) {
  return path?.split("/").pop();
}

function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

// Words between backticks, and a command that ends a message, are shown as code.
function prose(text) {
  const [, words, command] = text.match(/^(.*?)((?<=: )nodeline [a-z]+ .*)?$/s);
  return [words.split(/`([^`]*)`/).map((part, i) => (i % 2 ? el("code", null, part) : part)), command && el("code", null, command)];
}

const RATINGS = ["safe", "warning", "critical", "danger"];

// The worst of a map's ratings, or undefined if it has none.
function ratingOf(map) {
  const ratings = [map.rating, ...map.peaks.map((peak) => peak.rating.toLowerCase())];
  return RATINGS.findLast((rating) => ratings.includes(rating));
}

// What is to be said of some maps apart from their findings, as pairs of a tone and a text.
function caveats(maps) {
  const worst = RATINGS.findLast((rating) => maps.some((map) => ratingOf(map) === rating));
  const isGuess = maps.some((map) => map.estimated);
  return [
    RATINGS.indexOf(worst) > 0 && [`rated-${worst}`, `${isGuess ? "Estimated limits" : "Limits"}: ${worst}`],
    maps.some((map) => map.estimated || !ratingOf(map)) && ["dim", "Limits not checked"],
    maps.some((map) => map.uncheckedCount) && ["dim", "Partly checked"],
  ].filter(Boolean);
}

function totalsPills(totals, maps) {
  const pill = (tone, text) => el(`span.pill.${tone}`, null, text);
  const others = caveats(maps);
  const isQuiet = !totals.error && !totals.warning;
  return el("div.pills", null,
    isQuiet && (others.length ? pill("dim", "No errors or warnings") : pill("safe", "No problems")),
    ["error", "warning"].map((severity) => totals[severity] > 0 && pill(severity, counted(totals[severity], severity))),
    others.map(([tone, text]) => pill(tone, text)),
    totals.waived > 0 && pill("dim", `${number(totals.waived)} waived`));
}

const EXPLANATIONS = {
  rating: "Safe means that the worst view found needs up to 75% of one of the engine's tables, warning up to 90%, " +
    "critical up to all of it, and danger more than there is. Views are searched for where a player can stand or fly, " +
    "with doors and lifts moved, and counted by an exact copy of the original's renderer.",
  "visplane risk": "Visplane risk is a guess, not a count: how many linedefs eight rays cross from each place before they " +
    "meet a wall. It knows nothing of heights, flats or open doors, and misses about half of the maps that overflow.",
  "density risk": "Density risk is a guess, not a count: how many linedefs lie within 192 units of each place.",
};

// The catalogue's site has a page of terms, and a report is one file.
function explanation(name) {
  const terms = document.querySelector(".masthead a[href$='terms.html']");
  const href = `${terms?.getAttribute("href")}#${name.replace(" ", "-")}`;
  return el("p.dim.explanation", null, EXPLANATIONS[name], " ", terms && el("a", { href }, "How it is worked out"));
}

// A bar that is full at the limit.
function gauge(peak) {
  const share = Math.min(100, (100 * peak.count) / peak.limit);
  return el("span.gauge", { "aria-hidden": true }, el("span", { style: `width:${share}%` }));
}

function ratingClass(peak) {
  return `rated-${peak.rating.toLowerCase()}`;
}
