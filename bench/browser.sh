#!/bin/sh
# Runs browser.js beside the tools that it imports.
set -eu
cd "$(dirname "$0")/.."
scripts/js/install
cp bench/browser.js tests/web/harness.js build/js
node build/js/browser.js "$@"
