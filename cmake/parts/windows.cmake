# The programs for Windows, built with MinGW.
if(MINGW)
  enable_language(RC)
  set(windows ${PROJECT_SOURCE_DIR}/packaging/windows)
  # Only the program and src/platform call the system.
  file(GLOB_RECURSE system_callers src/platform/*.c app/*.c ${windows}/start.c ${windows}/child.c)
  set_property(SOURCE ${system_callers} APPEND PROPERTY COMPILE_OPTIONS
               -include ${PROJECT_SOURCE_DIR}/src/platform/windows/posix.h)
  # GCC does not align the stack for AVX2 on Windows, so aligned moves would crash. MinGW's
  # isfinite converts to float in a branch that is never taken.
  foreach(target libnodeline nodeline)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:C>:-Wa,-muse-unaligned-vector-move>
                           $<$<COMPILE_LANGUAGE:C>:-Wno-float-conversion>)
  endforeach()
  target_compile_definitions(libnodeline PRIVATE ZIP_STATIC)
  target_link_libraries(libnodeline PRIVATE ZLIB::ZLIB)
  target_include_directories(nodeline PRIVATE ${windows}/include)
  set_source_files_properties(app/cli/demo/child.c PROPERTIES HEADER_FILE_ONLY ON)
  target_sources(nodeline PRIVATE ${windows}/start.c ${windows}/child.c ${windows}/nodeline.rc)
  target_link_libraries(nodeline PRIVATE shlwapi)
  target_link_options(nodeline PRIVATE -static LINKER:--wrap=main LINKER:--stack=8388608)

  add_executable(nodeline-play WIN32 ${windows}/launcher.c ${windows}/nodeline.rc)
  target_link_libraries(nodeline-play PRIVATE shlwapi)
  target_link_options(nodeline-play PRIVATE -static -municode)
  target_compile_options(nodeline-play PRIVATE $<$<COMPILE_LANGUAGE:C>:-Wno-missing-prototypes>)
  add_dependencies(nodeline nodeline-play)
endif()
