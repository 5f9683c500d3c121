# Each AREA/test_NAME.c is one program and one CTest test, AREA.NAME. Those whose name ends in
# "threads" are the ones that run under ThreadSanitizer. Every other source file is support code.
find_package(PkgConfig REQUIRED)
pkg_check_modules(TESTING REQUIRED IMPORTED_TARGET cmocka jansson)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.c)
list(REMOVE_ITEM sources interface/client.c)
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
# SIMDe passes wide vectors by value, among static functions alone.
set_source_files_properties(render/emulated_avx512.c PROPERTIES COMPILE_OPTIONS -Wno-psabi)
# See support/allocations.h. This needs GNU ld or LLD.
target_link_options(test_support INTERFACE LINKER:--undefined=__wrap_malloc
                    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup
                    LINKER:--wrap=aligned_alloc)

# A program of the first release, as C and as C++. interface/test_clients.c runs them.
enable_language(CXX)
file(CONFIGURE OUTPUT client.cpp CONTENT "#include <all_headers.h>\n#include \"${CMAKE_CURRENT_SOURCE_DIR}/interface/client.c\"\n")
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/nodeline/*.h)
list(TRANSFORM headers REPLACE "(.+)" "#include <\\1>\n")
string(JOIN "" headers ${headers})
file(CONFIGURE OUTPUT all_headers.h CONTENT "${headers}")
add_executable(client_c interface/client.c)
add_executable(client_cpp ${CMAKE_CURRENT_BINARY_DIR}/client.cpp)
target_include_directories(client_cpp PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(client_c PRIVATE nodeline::nodeline)
target_link_libraries(client_cpp PRIVATE nodeline::nodeline)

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
add_dependencies(interface.clients client_c client_cpp)
target_compile_definitions(interface.clients PRIVATE C_CLIENT="$<TARGET_FILE:client_c>"
                                                     CPP_CLIENT="$<TARGET_FILE:client_cpp>")

pkg_check_modules(XLIB QUIET IMPORTED_TARGET x11)
if(XLIB_FOUND AND TARGET play.window)
  add_executable(drop_file play/tools/drop_file.c)
  target_link_libraries(drop_file PRIVATE PkgConfig::XLIB)
  add_dependencies(play.window drop_file)
  target_compile_definitions(play.window PRIVATE DROP_FILE="$<TARGET_FILE:drop_file>")
endif()
