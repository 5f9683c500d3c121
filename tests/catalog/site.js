// The site's pages, as test_site.c makes them. Each kind of page has its own tests.

const ATTACK = `"'><img src=x onerror=document.body.id='hit'>`;
const TITLE = `<\/script></title>${ATTACK}`;
const OLD_NAME = `${ATTACK}%s&amp;.wad`;
const one = (selector, within = document) => within.querySelector(selector);
const texts = (selector, within = document) => [...within.querySelectorAll(selector)].map((found) => found.textContent);

function enter(control, value) {
  control.value = value;
  control.dispatchEvent(new Event(control.tagName === "SELECT" ? "change" : "input"));
}

test("markup stays text, and the style and pictures load", async () => {
  const load = ({ src }) => new Promise((onload, onerror) => Object.assign(new Image(), { onload, onerror, src }));
  await Promise.all([...document.images].map(load));
  await settled();
  expect(!document.body.id && !one("img[onerror]"), "no attack to have worked");
  expectEqual(one("h1").textContent, TITLE);
  expectEqual(getComputedStyle(document.body).display, "flex");
  expect(document.documentElement.scrollWidth <= innerWidth, "the page to fit its window");
});

if (one(".index")) {
  const names = (within) => texts("tbody .name > :first-child", within).join(" ");

  test("search ignores case and accents, and needs every word", () => {
    enter(one("input"), "BJORN amp;.wad");
    expectEqual(names(), OLD_NAME);
    expectEqual(one("tbody .name p").textContent, TITLE);
    enter(one("input"), FILES.find((file) => file.name === "new.wad").md5);
    expectEqual(names(), "new.wad");
    enter(one("input"), "bjorn new");
    expectEqual(one("tbody").textContent, "Nothing matches.");
    enter(one("input"), "");
  });

  test("search takes phrases, commas, titles of maps and the end of a description", () => {
    const section = el("section");
    new FileIndex(section, [
      { name: "a.wad", description: `${"filler ".repeat(99)}the dark\ncastle`, rating: "danger" },
      { name: "b.wad", description: "castle, dark", titles: "Sunken Pier", rating: "danger", estimated: 1 }]);
    const found = (control, value) => (enter(one(control, section), value), names(section));
    expectEqual(found("input", "dark, castle"), "a.wad b.wad");
    expectEqual(found("input", '"dark castle"'), "a.wad");
    expectEqual(found("input", "sunken pier"), "b.wad");
    expect(one("a.meter", section).hash.includes("q=sunken"), "a tile to keep the search");
    expect(one(".masthead nav a").hash.includes("q=sunken"), "the link to the files to keep it");
    found("input", "");
    expectEqual(found("[name=show]", "danger"), "a.wad");
    expectEqual(found("[name=show]", "estimated-danger"), "b.wad");
    found("[name=show]", "all");
  });

  test("the table needs no sideways scrolling", () => expect(one(".files").scrollWidth <= one(".files").clientWidth, "it to fit"));

  test("filters and sorting work, and are kept in the address", async () => {
    enter(one("[name=show]"), "problems");
    expectEqual(names(), "<i>bad.wad");
    enter(one("[name=show]"), "maps");
    one("[data-sort=linedefs] button").click();
    expectEqual(names(), `new.wad ${OLD_NAME} small.wad`);
    one("[data-sort=linedefs] button").click();
    expectEqual(names(), `small.wad ${OLD_NAME} new.wad`);
    expectEqual(location.hash, "#show=maps&sort=-linedefs");
    location.hash = "show=related&sort=-date";
    await settled();
    expectEqual(names(), `new.wad ${OLD_NAME}`);
    location.hash = "show=constructor&sort=nonsense&page=-5";
    await settled();
    expectEqual(one(".found").textContent, "5 files");
  });

  test("of 20,000 files, one page is in the document", () => {
    const files = Array.from({ length: 20000 }, (_, i) => ({ name: `map${i}.wad`, linedefs: i + 1, title: `Part ${i % 7}` }));
    const section = document.body.appendChild(el("section"));
    new FileIndex(section, files);
    expectEqual(section.querySelectorAll("tbody tr").length, 50);
    one("[data-sort=linedefs] button", section).click();
    expect(names(section).startsWith("map19999.wad map19998.wad"), "the largest first");
    const last = [...section.querySelectorAll(".pager button")].find((button) => button.textContent === "Last");
    last.focus();
    last.click();
    expectEqual(document.activeElement, last);
    expect(names(section).endsWith("map1.wad map0.wad"), "the smallest last");
    enter(one("input", section), "map1234");
    expectEqual(one(".found", section).textContent, "11 files");
  });
} else if (one(".map-view")) {
  test("the checker's view is drawn, and a finding can be chosen", () => {
    expectEqual(one(".map-view h2").textContent, `<B>&LT;"`);
    expectEqual(one(".byline").textContent, `${TITLE} · by Björn ${ATTACK}`);
    expect(texts(".heading .pill").includes("Limits not checked"), "an estimate not to pass for a check");
    expect(one(".stage canvas").width > 300, "a plan");
    const group = [...document.querySelectorAll(".group")].find((each) => one(".rule", each).textContent === "zero-length");
    group.open = true;
    group.dispatchEvent(new Event("toggle"));
    one("button.finding", group).click();
    expect(one("button.finding[aria-current]", group), "the finding to be chosen");
  });

  test("a mirrored relative is laid on this map, with its new pillar picked out", () => {
    expectEqual(texts(".relative .pill").join(), "mirrored,edited");
    expect(one(".relative header").textContent.includes("Newer than this map"), "its age");
    const { x, y, width, height } = one(".overlay .there").getBBox();
    expectEqual([x, y, width, height].join(), "100,-120,20,20");
    const svg = one(".overlay");
    const before = svg.viewBox.baseVal.width;
    svg.dispatchEvent(new KeyboardEvent("keydown", { key: "+" }));
    expect(svg.viewBox.baseVal.width < before, "it to zoom");
  });
} else {
  test("a file's page has its name, its text and its place", () => {
    expectEqual(one("h2").textContent, OLD_NAME);
    expectEqual(one(".byline").textContent, `${TITLE} · by Björn ${ATTACK}`);
    expectEqual(one(".description").textContent, `</pre>${ATTACK}`);
    expect(one("pre").textContent.endsWith(`\nDescription: </pre>${ATTACK}`), "the whole text");
    expectEqual(one(".listing a").textContent, `${ATTACK}.zip/${OLD_NAME}`);
    expectEqual(one(".heading .pill").textContent, "Estimated limits: safe");
    expectEqual(one(".card b").textContent, `<B>&LT;"`);
  });
}
