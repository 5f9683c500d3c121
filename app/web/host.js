// host.h for Emscripten's linker. `Module.host` is a Host of site/host.js, or missing in Node.js.
mergeInto(LibraryManager.library, {
  web_has_window: function () { return Boolean(Module.host && Module.host.hasWindow()); },
  web_window_width: function () { return Module.host.width; },
  web_window_height: function () { return Module.host.height; },
  web_set_title: function (title) { Module.host.setTitle(UTF8ToString(title)); },
  web_grab_pointer: function (grab) { Module.host.grabPointer(Boolean(grab)); },
  web_set_fullscreen: function (isOn) { Module.host.setFullscreen(Boolean(isOn)); },
  web_is_closed: function () { return Module.host.isClosed; },
  web_next_event: function (event) {
    const next = Module.host.events.shift();
    if (next) HEAP32.set(next, event >> 2);
    return Boolean(next);
  },
  web_show_frame: function (pixels, width, height, areaWidth, areaHeight) {
    const bytes = new Uint8ClampedArray(HEAPU8.buffer, pixels, 4 * width * height);
    Module.host.showFrame(new ImageData(bytes, width), areaWidth, areaHeight);
  },
  web_await_frame: function () { Asyncify.handleSleep((wake) => Module.host.awaitFrame(() => wake())); },
  web_await_seconds: function (seconds) { Asyncify.handleSleep((wake) => setTimeout(wake, Math.ceil(1000 * seconds))); },
  cli_tell_page_progress: function (share) { if (Module.host) Module.host.showProgress(share); },
  web_decode_recording: function (data, size) { Module.host.decodeRecording(HEAPU8.slice(data, data + size)); },
  web_recording_length: function () { return Module.host.recording.length / 2; },
  web_read_recording: function (first, frames, count) {
    HEAPF32.set(Module.host.recording.subarray(2 * first, 2 * (first + count)), frames >> 2);
  },
});
