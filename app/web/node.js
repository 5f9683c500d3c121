// In Node.js the program sees the real environment, as it sees the real files.
Module.preRun = () => Object.assign(ENV, process.env);
