"use strict";
// Runs the tests that follow it in a page, in order, and leaves the verdict in the page's title.

const pageTests = [];

function test(name, body) {
  pageTests.push([name, body]);
}

function expect(condition, what) {
  if (!condition) throw new Error(`expected ${what}`);
}

function expectEqual(got, wanted) {
  expect(got === wanted, `${JSON.stringify(wanted)}, but got ${JSON.stringify(got)}`);
}

function settled() {
  return new Promise((done) => setTimeout(done, 50));
}

addEventListener("load", async () => {
  const failures = pageTests.length ? [] : ["there are no tests"];
  for (const [name, body] of pageTests) {
    try {
      await body();
    } catch (error) {
      failures.push(`${name}: ${error.stack}`);
    }
  }
  document.title = failures.length ? `Tests failed: ${failures.join("\n")}` : "Tests passed";
});
