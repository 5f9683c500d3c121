# Zips and pk3s, if libzip is found. Without it they are refused by name.
option(NODELINE_ZIP "Read zips and pk3s if libzip is found" ON)
if(NODELINE_ZIP)
  # Debian's CMake package for libzip insists on its command-line tools, so look for the files.
  find_path(LIBZIP_INCLUDE_DIR zip.h)
  find_library(LIBZIP_LIBRARY zip)
endif()
if(NODELINE_ZIP AND LIBZIP_INCLUDE_DIR AND LIBZIP_LIBRARY)
  list(APPEND NODELINE_PARTS zip)
  set_property(SOURCE src/wad/zip/members.c src/wad/zip/without_libzip.c APPEND
               PROPERTY COMPILE_DEFINITIONS NDL_WITH_LIBZIP)
  target_include_directories(libnodeline SYSTEM PRIVATE ${LIBZIP_INCLUDE_DIR})
  target_link_libraries(libnodeline PRIVATE ${LIBZIP_LIBRARY})
else()
  message(STATUS "Building without libzip: zips and pk3s will be refused")
endif()
