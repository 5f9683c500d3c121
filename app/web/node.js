// In Node.js the program sees the real environment, as it sees the real files.
Module.preRun = () => Object.assign(ENV, process.env);

// Emscripten takes every standard stream for a terminal.
Module.onRuntimeInitialized = () => [0, 1, 2].forEach((stream) => (FS.streams[stream].tty = require("tty").isatty(stream)));
