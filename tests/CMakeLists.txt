# Each AREA/test_NAME.c is one program and one CTest test, AREA.NAME. Those whose name ends in
# "threads" are the ones that run under ThreadSanitizer. Every other source file is support code.
find_package(PkgConfig REQUIRED)
pkg_check_modules(TESTING REQUIRED IMPORTED_TARGET cmocka jansson)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.c)
# An optional part that is not built lists its folders of tests here.
foreach(area IN LISTS NODELINE_UNTESTED_AREAS)
  list(FILTER sources EXCLUDE REGEX "^${area}/")
endforeach()

set(support_sources ${sources})
list(FILTER support_sources EXCLUDE REGEX "/test_[^/]*\\.c$")
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               PROGRAM_PATH="$<TARGET_FILE:nodeline>")
target_link_libraries(test_support PUBLIC libnodeline PkgConfig::TESTING Threads::Threads
                                          ZLIB::ZLIB PNG::PNG m)
# See support/allocations.h.
target_link_options(test_support INTERFACE LINKER:--undefined=__wrap_malloc
                    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup
                    LINKER:--wrap=aligned_alloc)

add_custom_target(thread_tests)
set(test_sources ${sources})
list(FILTER test_sources INCLUDE REGEX "/test_[^/]*\\.c$")
foreach(source IN LISTS test_sources)
  string(REGEX REPLACE "^(.*)/test_(.*)\\.c$" "\\1.\\2" name ${source})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(${name} nodeline)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
  if(name MATCHES "threads$")
    add_dependencies(thread_tests ${name})
  endif()
endforeach()
