// A command that makes files, in a dialog: its progress, what it said, and the files.
import { describe, isCancellation, plainly, run } from "./commands.js";
import { button, showShare } from "./widgets.js";

/**
 * @typedef {object} Job
 * @property {string} title
 * @property {string} about
 * @property {Command} command
 * @property {boolean} printsTable
 * @property {(file: NamedFile, close: () => void) => Child | Promise<Child>} present Each file that it wrote.
 */

/** @param {Job} job */
export async function runJob({ title, about, command, printsTable, present }) {
  const canceller = new AbortController();
  const bar = el("progress", { "aria-label": title });
  const close = () => dialog.close();
  const leave = button("Cancel", close);
  const footer = el("footer.controls", null, bar, leave);
  const dialog = el("dialog.panel.job", { "aria-label": title }, el("h3", null, title), el("p.dim", null, about), footer);
  dialog.addEventListener("close", () => {
    canceller.abort();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  const results = el("div.outputs", { role: "status" });
  footer.before(results);
  try {
    const { status, out, err, outputs } = await run(command, canceller.signal, (share) => showShare(bar, share));
    // The page of routes is not shown, since its pictures are.
    results.append(el("div.outputs", null,
      out && el(printsTable ? "pre" : "pre.prose", { tabindex: 0 }, out.replace(/ Routes: .*/, "").trimEnd()),
      err && el(status > 1 ? "p.failure" : "pre.prose", null, plainly(err)),
      await Promise.all(outputs.map((file) => present(file, close)))));
  } catch (error) {
    if (!isCancellation(error)) results.append(el("p.failure", null, describe(error)));
  }
  bar.remove();
  leave.textContent = "Close";
}
