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

const SEVERITIES = ["error", "warning", "note"];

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

function totalsPills(totals) {
  const pills = SEVERITIES.filter((severity) => totals[severity]).map((severity) =>
    el(`span.pill.${severity}`, null, counted(totals[severity], severity)));
  if (!totals.error && !totals.warning) pills.unshift(el("span.pill.safe", null, "No problems"));
  if (totals.waived) pills.push(el("span.pill", null, `${number(totals.waived)} waived`));
  return el("div.pills", null, pills);
}

// A bar that is full at the limit.
function gauge(peak) {
  const share = Math.min(100, (100 * peak.count) / peak.limit);
  return el("span.gauge", { "aria-hidden": true }, el("span", { style: `width:${share}%` }));
}

function ratingClass(peak) {
  return `rated-${peak.rating.toLowerCase()}`;
}
