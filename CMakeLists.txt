cmake_minimum_required(VERSION 3.22)
project(nodeline VERSION 0.1.0 DESCRIPTION "Doom engine and map toolchain" LANGUAGES C)

option(NODELINE_TESTS "Build the tests (needs cmocka and Jansson)" OFF)
option(NODELINE_SHARED "Build the shared library too" ON)
option(NODELINE_AVX2 "Build the AVX2 kernels, which run only on processors that have it" ON)
option(NODELINE_WERROR "Treat warnings as errors" OFF)
set(NODELINE_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64 $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>)
# Fused multiply-adds would make results depend on the processor.
add_compile_options(-Wall -Wextra -Wconversion -Wvla -ffp-contract=off -fno-math-errno
                    "$<$<COMPILE_LANGUAGE:C>:-Wshadow;-Wstrict-prototypes;-Wmissing-prototypes>")
if(NOT NODELINE_AVX2)
  add_compile_definitions(NDL_NO_AVX2)
endif()
if(EMSCRIPTEN)
  add_compile_options(-msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint)
endif()
if(NODELINE_WERROR)
  add_compile_options(-Werror)
endif()
if(NODELINE_SANITIZE)
  add_compile_options(-fsanitize=${NODELINE_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${NODELINE_SANITIZE})
endif()

if(EMSCRIPTEN)
  # Threads would need headers that a static host may not send.
  add_library(Threads::Threads INTERFACE IMPORTED)
else()
  find_package(Threads REQUIRED)
endif()
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
if(WIN32)
  list(FILTER library_sources EXCLUDE REGEX "/src/platform/posix/")
else()
  list(FILTER library_sources EXCLUDE REGEX "/src/platform/windows/")
endif()
add_library(libnodeline ${library_sources})
add_library(nodeline::nodeline ALIAS libnodeline)
set_target_properties(libnodeline PROPERTIES OUTPUT_NAME nodeline)
target_include_directories(libnodeline PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:include>
                                       PRIVATE src)
target_compile_definitions(libnodeline PRIVATE NDL_VERSION_TEXT="${PROJECT_VERSION}")
# Play depends on sums and products that wrap round at 32 bits, on far-flung maps and with patched
# numbers. It is set for the whole library, so that code keeps it wherever it moves.
target_compile_options(libnodeline PRIVATE -fwrapv)
target_link_libraries(libnodeline PRIVATE Threads::Threads ZLIB::ZLIB PNG::PNG m)

if(APPLE)
  target_link_libraries(libnodeline PRIVATE iconv)
endif()

include(cmake/program.cmake)

# Optional dependencies and generated files, one part of the product in each. An optional part
# that is built adds its name to NODELINE_PARTS.
set(NODELINE_PARTS "")
file(GLOB parts CONFIGURE_DEPENDS cmake/parts/*.cmake)
foreach(part IN LISTS parts)
  include(${part})
endforeach()
if(NODELINE_AVX2 AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND NODELINE_PARTS avx2)
endif()
list(JOIN NODELINE_PARTS " " parts)
set_property(SOURCE app/cli/main.c APPEND PROPERTY COMPILE_DEFINITIONS CLI_PARTS="${parts}")

include(cmake/install.cmake)

if(NODELINE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
