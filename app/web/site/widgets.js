// Small parts of the page.

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} text
 * @param {() => unknown} click
 * @param {boolean} [isMain]
 */
export function button(text, click, isMain = false) {
  return el(isMain ? "button.chip.main" : "button.chip", { type: "button", click }, text);
}

/** @param {NamedFile} file */
export function download({ name, blob }) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name.split("/").pop() }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {HTMLElement} bar
 * @param {number} share NaN if it is not known.
 */
export function showShare(bar, share) {
  if (Number.isFinite(share) && share > 0) bar.setAttribute("value", String(share));
  else bar.removeAttribute("value");
}

/**
 * Stays above the report until it is dismissed, or other files are opened.
 * @param {"error" | "warning" | "note"} tone
 * @param {string} text
 * @param {...Child} buttons
 */
export function notify(tone, text, ...buttons) {
  /** @type {HTMLElement} */
  const notice = el(`div.notice.${tone}`, null, el("p", null, text), el("div.controls", null, buttons, button("Dismiss", () => notice.remove())));
  part("notices").append(notice);
  return notice;
}
