// Uses the page that test_page.c makes, as a reader would, and judges it by what is on the screen.

const HIGHLIGHT = "0,240,255";
const WALL = (rgb) => Math.min(...rgb) > 140;
const MARKUP = "\x3c/script><img src=x onerror='window.hacked=1'>&amp;\x3c!--";

const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.offsetParent);
const withText = (selector, text) => shown(selector).find((e) => e.textContent.includes(text));
const canvas = () => shown("canvas")[0];

async function click(element) {
  element.click();
  await settled();
}

async function send(Type, name, details) {
  canvas().dispatchEvent(new Type(name, { bubbles: true, cancelable: true, ...details }));
  await settled();
}

function onCanvas(x, y) {
  const { left, top } = canvas().getBoundingClientRect();
  return { clientX: left + x, clientY: top + y };
}

// The box round the canvas's pixels of some colour.
function extent(matches) {
  const { width, height } = canvas();
  const { data } = canvas().getContext("2d").getImageData(0, 0, width, height);
  const isWanted = typeof matches === "string" ? (rgb) => rgb.join() === matches : matches;
  let [left, top, right, bottom, count] = [width, height, 0, 0, 0];
  for (let i = 0; i < width * height; i++) {
    if (data[4 * i + 1] < 60 || !isWanted(data.subarray(4 * i, 4 * i + 3))) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    count++;
  }
  return { count, left, top, width: right - left, height: bottom - top, x: (left + right) / 2, y: (top + bottom) / 2 };
}

function expectNear(got, wanted, what) {
  expect(Math.abs(got - wanted) <= 4, `${what} to be ${wanted}, but it is ${got}`);
}

function expectNoSidewaysScrolling() {
  expect(document.documentElement.scrollWidth <= innerWidth, "the page to fit the window");
}

test("the overview sums up each map and lists the findings about files", () => {
  const rows = shown("tbody tr").map((row) => [...row.children].slice(0, 5).map((cell) => cell.textContent).join());
  expectEqual(rows.join(" "),
    "MAP01rooms.wad,vanilla,1,8,1 <I>'\"&#,boom,0,0,0 MAP01rooms.wad,vanilla,0,0,0");
  expect(!shown("td.notes").length, "notes to be folded away");
  expect(withText(".pill", "Limits not checked") && !withText(".pill", "No problems"), "what was left out to be said");
  expect(withText(".file-findings .finding", MARKUP), "the file's finding");
  expectEqual(canvas(), undefined);
  expectNoSidewaysScrolling();
});

test("the overview sorts by a column, either way, and the button keeps the focus", () => {
  const targets = () => shown("tbody td.dim").map((cell) => cell.textContent).join();
  const button = withText("thead button", "Target");
  button.focus();
  button.click();
  expectEqual(targets(), "boom,vanilla,vanilla");
  button.click();
  expectEqual(targets(), "vanilla,vanilla,boom");
  expectEqual(document.activeElement, button);
  withText("thead button", "Errors").click();
});

test("a map opens whole, and the keyboard's focus follows", async () => {
  await click(shown("tbody a")[0]);
  expectEqual(document.activeElement.textContent, "MAP01");
  const walls = extent(WALL);
  expectNear(walls.x, canvas().width / 2, "the middle");
  expectNear(walls.width, 2 * walls.height, "the width");
  expect(withText(".finding", "and 7 more"), "omitted findings to be counted");
  expect(withText(".unchecked", MARKUP), "what was not checked");
  expectNoSidewaysScrolling();
});

test("buttons, keys and the wheel zoom, and dragging and arrows pan", async () => {
  const whole = extent(WALL);
  await click(withText(".zoom button", "−"));
  expectNear(extent(WALL).width, whole.width / 1.5, "the width");
  await send(KeyboardEvent, "keydown", { key: "-" });
  const small = extent(WALL);
  expectNear(small.width, whole.width / 2.25, "the width");

  await send(WheelEvent, "wheel", { deltaY: -100, ...onCanvas(small.left, small.top) });
  const larger = extent(WALL);
  expect(larger.width > small.width * 1.1, "the wheel to zoom in");
  expectNear(larger.left, small.left, "the corner under the pointer");

  await send(PointerEvent, "pointerdown", onCanvas(100, 100));
  await send(PointerEvent, "pointermove", onCanvas(70, 120));
  await send(PointerEvent, "pointerup", onCanvas(70, 120));
  await send(KeyboardEvent, "keydown", { key: "ArrowDown" });
  expectNear(extent(WALL).left, larger.left - 30, "the left edge");
  expectNear(extent(WALL).top, larger.top + 20 - 60, "the top edge");

  await send(KeyboardEvent, "keydown", { key: "0" });
  await send(PointerEvent, "pointerdown", { pointerId: 1, ...onCanvas(150, 100) });
  await send(PointerEvent, "pointerdown", { pointerId: 2, ...onCanvas(250, 100) });
  await send(PointerEvent, "pointermove", { pointerId: 2, ...onCanvas(200, 100) });
  for (const pointerId of [1, 2]) await send(PointerEvent, "pointerup", { pointerId });
  expectNear(extent(WALL).width, whole.width / 2, "the width after a pinch");
  await click(withText(".zoom button", "Fit"));
  expectEqual(extent(WALL).width, whole.width);
});

test("a click on a pin chooses its finding", async () => {
  const pin = extent("255,93,93");
  await send(PointerEvent, "pointerdown", onCanvas(pin.x, pin.y));
  await send(PointerEvent, "pointerup", onCanvas(pin.x, pin.y));
  expect(withText(".finding[aria-current]", "linedef 3"), "the finding to be marked");
  await send(KeyboardEvent, "keydown", { key: "Escape" });
  expectEqual(extent(HIGHLIGHT).count, 0);
});

test("a click on a finding brings its object to the middle and highlights it", async () => {
  await click(withText("button.finding", "linedef 3"));
  const line = extent(HIGHLIGHT);
  expect(line.height > 80 && line.width < 46, "an upright line");
  expectNear(line.x, canvas().width / 2, "the line's middle");
  expectNear(line.y, canvas().height / 2, "the line's middle");

  await click(withText("summary", "unused-sector"));
  await click(withText("button.finding", "sector 1"));
  const sector = extent(HIGHLIGHT);
  expectNear(sector.width, line.height, "the sector's width");
  expectNear(sector.height, line.height, "the sector's height");
  expectEqual(shown(".finding[aria-current]").length, 1);
});

test("layers can be turned off, and a meter turns on its heat", async () => {
  await click(withText(".zoom button", "Fit"));
  const start = "92,240,122";
  expect(extent(start).count > 0, "the player's start");
  await click(shown("input[name=things]")[0]);
  expectEqual(extent(start).count, 0);
  expect(!withText(".legend", "Player start"), "the legend to follow");

  const floor = () => canvas().getContext("2d").getImageData(canvas().width * 0.7, canvas().height / 2, 1, 1).data.join();
  const before = floor();
  await click(withText(".meter", "Visplanes"));
  await click(withText(".zoom button", "Fit"));
  expectEqual(shown("select")[0].value, "visplanes");
  expect(withText(".legend", "over 128"), "the heat's scale");
  expect(floor() !== before, "the floor to change colour");
  expectEqual(floor(), "22,27,61,255");
});

test("a worst view has its picture, its visplanes laid over that, and its command", async () => {
  const view = withText(".view", "visplanes");
  const images = [...view.querySelectorAll("img")];
  expectEqual(images.map((image) => `${image.naturalWidth}x${image.naturalHeight}`).join(), "320x200,320x200,320x200");
  const pen = el("canvas", { width: 320, height: 200 }).getContext("2d");
  pen.drawImage(images[2], 0, 0);
  const opacities = pen.getImageData(0, 0, 320, 200).data.filter((_, i) => i % 4 === 3);
  expect(opacities.includes(0) && opacities.includes(255), "walls to show through");
  const [walk, command] = [...view.querySelectorAll("code")].map((code) => code.textContent);
  expectEqual(walk, command.replace("render", "walk").replace(/ -o \w+\.png$/, ""));
  expect(command.startsWith("nodeline render ./'-\x3c/script>it'\\''s.wad' --map MAP01 --at "), command);
});

test("names full of markup stay text, and maps of one name have their own pages", async () => {
  expect(withText(".finding", MARKUP), "the message as it is");
  expectEqual(document.querySelector("h1").textContent, "script>it's.wad");
  await click(shown("nav a")[2]);
  expectEqual(shown("h2")[0].textContent, "<I>'\"&#");
  expectEqual([...shown("select")[0].options].map((option) => option.text).join(), "None,Visplane risk,Density risk");
  await click(shown("nav a")[3]);
  expect(withText(".empty", "cannot be loaded"), "the map that failed");
  expectEqual(window.hacked, undefined);
  expectEqual(document.querySelector("img[src=x]"), null);
});

test("a finding has an address, in any case, and Back leaves it", async () => {
  const current = () => shown("button.finding[aria-current]")[0];
  location.hash = "map01";
  await settled();
  const [first, second] = shown("button.finding");
  await click(first);
  const address = location.hash;
  await click(second);
  expect(location.hash !== address && address.startsWith("#MAP01/"), "each to have its own");
  await new Promise((done) => {
    addEventListener("hashchange", done, { once: true });
    history.back();
  });
  expectEqual(current(), first);
  location.hash = "overview";
  await settled();
  location.hash = address.toLowerCase();
  await settled();
  expectEqual(current(), first);
});

test("backticks and commands become code, and a rating is never called no problem", () => {
  const made = el("p", null, prose("Use `a` or `<b>`. See it with: nodeline render x"));
  expectEqual([...made.children].map((code) => code.textContent).join(), "a,<b>,nodeline render x");
  const pills = (map) => totalsPills({}, [{ peaks: [], ...map }]).textContent;
  expectEqual(pills({ rating: "safe" }), "No problems");
  expectEqual(pills({ rating: "danger" }), "No errors or warningsLimits: danger");
  expectEqual(pills({ rating: "safe", estimated: true }), "No errors or warningsLimits not checked");
});

test("any svg that is marked zoomable zooms", async () => {
  document.querySelector("main").insertAdjacentHTML("beforeend", '<svg class="zoomable" viewBox="0 0 100 100"/>');
  const svg = document.querySelector("svg.zoomable");
  makeZoomable(svg);
  const before = svg.viewBox.baseVal.height;
  svg.dispatchEvent(new KeyboardEvent("keydown", { key: "+" }));
  expectNear(svg.viewBox.baseVal.height, before / 1.5, "the height shown");
});
