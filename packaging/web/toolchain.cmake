# Building for WebAssembly with Debian's Emscripten. scripts/cross uses this.
include(/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake)
# Its programs would otherwise fetch() their own file, which fails in Node.js 18 and later.
set(CMAKE_EXE_LINKER_FLAGS_INIT -sWASM_ASYNC_COMPILATION=0)
