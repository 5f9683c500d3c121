// The start of the app, and the ways in which files come to it: dropped, picked, or named by a link.
import { Trouble, describe, fetchBlob, isCancellation, loadProgram } from "./commands.js";
import { Desk, showProgress } from "./desk.js";
import { Games, hasUsualName, isGame } from "./games.js";
import { Project, isDemo, isPatch, readFiles, withDemosUnpacked } from "./project.js";
import { notify, part } from "./widgets.js";

const picker = /** @type {HTMLInputElement} */ (part("picker"));
const gameMenu = /** @type {HTMLSelectElement} */ (part("game"));

let games = new Games([]);
/** @type {Desk | undefined} */
let desk;
// The game for the next files. An IWAD that the program knows is left for it to choose, as they need.
let lastingChoice = "";
let opening = new AbortController();

/** @param {unknown} error */
function complain(error) {
  if (!isCancellation(error)) notify("error", describe(error));
}

/** @param {string} chosen */
function showGames(chosen) {
  gameMenu.replaceChildren(el("option", { value: "" }, "Automatic"), ...games.all().map(({ name }) => el("option", { value: name }, name)));
  gameMenu.value = games.all().some(({ name }) => name === chosen) ? chosen : "";
  part("forget").hidden = !games.own.some(({ name }) => name === gameMenu.value);
}

/**
 * @param {NamedFile[]} files
 * @param {NamedFile[]} [demos]
 */
function openProject(files, demos = desk?.project.demos ?? []) {
  desk?.close();
  part("report").hidden = part("tools").hidden = true;
  part("title").textContent = "Nodeline";
  desk = new Desk(new Project(files, demos), games, gameMenu.value, reopen);
  return desk;
}

/** @param {NamedFile[]} files */
function reopen(files) {
  part("notices").replaceChildren();
  openProject(files).check();
}

/**
 * The user's own IWAD is remembered, and becomes the game. Without a WAD among them, the files are for what is open.
 * @param {NamedFile[]} all
 * @param {boolean} areOwn
 * @param {AbortSignal} signal
 */
async function sortOut(all, areOwn, signal) {
  const areGames = await Promise.all(all.map((file) => areOwn && isGame(file, signal)));
  const iwads = all.filter((file, i) => areGames[i]);
  for (const iwad of iwads) await games.shelf.put(iwad).catch(complain);
  await games.load();
  if (iwads.length) lastingChoice = (await hasUsualName(iwads[0], signal)) ? "" : iwads[0].name;
  const demos = all.filter(isDemo);
  const files = all.filter((file, i) => !areGames[i] && !isDemo(file) && !/\.(txt|md|nfo)$/i.test(file.name));
  if (!files.length && !iwads.length && !demos.length) throw new Trouble(`${all.map(({ name }) => name).join(", ")}: there is no WAD, patch or demo here.`);
  const kept = files.every(isPatch) ? desk?.project : undefined;
  showGames(iwads[0]?.name ?? (kept ? gameMenu.value : lastingChoice));
  /** @type {(old: NamedFile[] | undefined, added: NamedFile[]) => NamedFile[]} */
  const joined = (old = [], added) => [...old.filter(({ name }) => !added.some((file) => file.name === name)), ...added];
  return { files: joined(kept?.files, files), demos: joined(kept?.demos, demos), isNew: !kept || files.length + iwads.length > 0, demo: demos[0] };
}

/**
 * @param {(signal: AbortSignal) => Promise<NamedFile[]>} get
 * @param {URLSearchParams} [link] That the page was opened by. It may ask to walk or play a map at once.
 */
async function open(get, link) {
  opening.abort();
  const { signal } = (opening = new AbortController());
  part("notices").replaceChildren();
  const wasIdle = part("work").hidden;
  if (wasIdle) showProgress("Opening", NaN);
  let sorted;
  try {
    const files = await Promise.all((await get(signal)).map((file) => withDemosUnpacked(file, signal)));
    sorted = await sortOut(files.flat(), !link, signal);
    signal.throwIfAborted();
  } finally {
    if (wasIdle) part("work").hidden = true;
  }
  const { files, demos, isNew, demo } = sorted;
  if (desk && !isNew) {
    desk.project.demos = demos;
    desk.showTools();
    return desk.actions.watch(demo);
  }
  if (!link) history.replaceState(null, "", location.pathname);
  const opened = openProject(files, demos);
  const name = link?.get("walk") ?? link?.get("play");
  if (name) {
    await opened.ready();
    const map = opened.actions.maps.findLast((each) => each.name === name.toUpperCase());
    if (!map) notify("error", `${opened.project.title} has no map ${name}.`);
    else await (link?.has("walk") ? opened.actions.walk(map) : opened.actions.play(map));
  }
  if (desk === opened) opened.check();
}

/**
 * @param {{address: string, name: string}[]} wanted
 * @param {URLSearchParams} [link]
 */
function openAddresses(wanted, link) {
  return open((signal) => Promise.all(wanted.map(async ({ address, name }) => {
    if (new URL(address, location.href).origin !== location.origin) throw new Trouble(`${address} is on another site, so it was not opened.`);
    return { name: name.replaceAll("/", "_"), blob: await fetchBlob(address, signal) };
  })), link);
}

/** @param {FileList | null | undefined} list */
function openChosen(list) {
  const files = [...(list ?? [])];
  if (files.length) open(() => readFiles(files)).catch(complain);
}

async function forgetGame() {
  await games.shelf.remove(gameMenu.value);
  await games.load();
  showGames("");
  if (desk) reopen(desk.project.files);
}

function listen() {
  for (const id of ["open", "choose"]) part(id).addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    openChosen(picker.files);
    picker.value = "";
  });
  part("sample").addEventListener("click", () => openAddresses([{ address: "sample.wad", name: "sample.wad" }]).catch(complain));
  part("forget").addEventListener("click", forgetGame);
  part("cancel").addEventListener("click", () => {
    opening.abort();
    desk?.cancel();
  });
  gameMenu.addEventListener("change", () => {
    showGames((lastingChoice = gameMenu.value));
    if (desk || gameMenu.value) reopen(desk?.project.files ?? []);
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dragging");
    if (!part("desk").inert) openChosen(event.dataTransfer?.files);
  });
  addEventListener("hashchange", () => desk?.report?.route());
  addEventListener("unhandledrejection", (event) => complain(event.reason));
}

async function start() {
  document.body.dataset.started = "true";
  loadProgram().catch(complain);
  /** @type {{games: string[], files?: string[], iwad?: string}} */
  const site = JSON.parse(await (await fetchBlob("site.json")).text());
  games = new Games(site.games);
  await games.load();
  const link = new URLSearchParams(location.search);
  showGames((lastingChoice = link.get("iwad") ?? site.iwad ?? ""));
  listen();
  document.body.dataset.ready = "true";
  const names = link.getAll("name");
  const wanted = link.has("file")
    ? link.getAll("file").map((address, i) => ({ address, name: names[i] ?? address.split("/").pop() }))
    : (site.files ?? []).map((name) => ({ address: `files/${encodeURIComponent(name)}`, name }));
  if (wanted.length) await openAddresses(wanted, link);
}

start().catch(complain);
