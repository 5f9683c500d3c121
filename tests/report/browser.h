// Trying a page in headless Chromium.
#ifndef TESTS_BROWSER_H
#define TESTS_BROWSER_H

// Copies the page beside itself with tests/report/browser.js and then `script`, a path in the
// source tree, at the end of its body. Fails unless every test() there passes and the page raises
// no error. Skips if there is no Chromium on PATH.
void assert_passes_in_browser(const char *page, const char *script, int width, int height);

#endif
