# With Emscripten: the program for Node.js, the same objects linked for a browser's worker, and the
# target `site`, which puts the app together in NODELINE_SITE.
if(NOT EMSCRIPTEN)
  return()
endif()
list(APPEND NODELINE_PARTS window)

# emcc takes as long to start as a file takes to compile, so its compiler is called directly.
execute_process(COMMAND ${CMAKE_C_COMPILER} --cflags OUTPUT_VARIABLE emcc_flags
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "^[0-9]+" clang_version ${CMAKE_C_COMPILER_VERSION})
string(REPLACE "<CMAKE_C_COMPILER>" "clang-${clang_version} ${emcc_flags}" CMAKE_C_COMPILE_OBJECT
               ${CMAKE_C_COMPILE_OBJECT})

set(web ${PROJECT_SOURCE_DIR}/app/web)
file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS app/web/*.c)
set(shared_sources folders.c layout.c libraries.c loop.c walk_loop.c music/modules.c music/music.c
                   music/soundfont.c)
list(TRANSFORM shared_sources PREPEND app/play/)
target_sources(nodeline PRIVATE ${web_sources} ${shared_sources})
set_source_files_properties(app/cli/demo/child.c PROPERTIES HEADER_FILE_ONLY ON)
target_compile_definitions(nodeline PRIVATE PLAY_WITH_WINDOW)

add_executable(nodeline_worker $<TARGET_OBJECTS:nodeline>)
set_target_properties(nodeline_worker PROPERTIES OUTPUT_NAME nodeline RUNTIME_OUTPUT_DIRECTORY worker)
target_link_libraries(nodeline_worker PRIVATE libnodeline)
foreach(target nodeline nodeline_worker)
  target_link_options(${target} PRIVATE --js-library=${web}/host.js -sTOTAL_STACK=8MB
                      -sINITIAL_MEMORY=32MB -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME)
  set_property(TARGET ${target} PROPERTY LINK_DEPENDS ${web}/host.js ${web}/node.js)
endforeach()
target_link_options(nodeline PRIVATE -O1 -sASSERTIONS=0 -sENVIRONMENT=node -sNODERAWFS
                    --pre-js=${web}/node.js)

# ASYNCIFY lets the loops of `play` and `walk` wait for the page. It slows what it rewrites, so it is
# kept to the direct callers of those waits, and to the way from main to the command.
target_link_options(nodeline_worker PRIVATE -O2 -sENVIRONMENT=worker -sMODULARIZE -sEXPORT_ES6
  -sWASM_ASYNC_COMPILATION -sINVOKE_RUN=0 -lworkerfs.js -sASYNCIFY -sASYNCIFY_IGNORE_INDIRECT
  -sASYNCIFY_IMPORTS=web_await_frame,web_await_seconds -sASYNCIFY_ADD=main,cli_run
  -sEXPORTED_FUNCTIONS=_main,_web_next_sound -sEXPORTED_RUNTIME_METHODS=Asyncify,callMain,FS)

list(TRANSFORM report_scripts PREPEND ${PROJECT_SOURCE_DIR}/)
add_custom_target(site
  COMMAND ${PROJECT_SOURCE_DIR}/packaging/web/assemble ${NODELINE_SITE} ${NODELINE_LICENCES} ${report_scripts}
  DEPENDS nodeline nodeline_worker VERBATIM)
