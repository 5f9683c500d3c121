# The libraries whose own build systems cannot cross-compile without more tools. `build` runs this
# with LIBRARY set to one of them, and SOURCE to its folder.
cmake_minimum_required(VERSION 3.22)
project(library C)

if(LIBRARY STREQUAL sqlite3)
  add_library(sqlite3 STATIC ${SOURCE}/sqlite3.c)
  target_compile_definitions(sqlite3 PRIVATE SQLITE_ENABLE_FTS5 SQLITE_OMIT_LOAD_EXTENSION)
  install(TARGETS sqlite3)
  install(FILES ${SOURCE}/sqlite3.h TYPE INCLUDE)
elseif(LIBRARY STREQUAL xxhash)
  add_library(xxhash STATIC ${SOURCE}/xxhash.c)
  install(TARGETS xxhash)
  install(FILES ${SOURCE}/xxhash.h TYPE INCLUDE)
elseif(LIBRARY STREQUAL libmd)
  file(WRITE ${PROJECT_BINARY_DIR}/config.h "")
  add_library(md STATIC ${SOURCE}/src/md5.c ${SOURCE}/src/sha1.c)
  target_include_directories(md PRIVATE ${PROJECT_BINARY_DIR} ${SOURCE}/include)
  target_compile_options(md PRIVATE -include sys/param.h)
  install(TARGETS md)
  install(FILES ${SOURCE}/include/md5.h ${SOURCE}/include/sha1.h TYPE INCLUDE)
elseif(LIBRARY STREQUAL libopenmpt)
  enable_language(CXX)
  file(GLOB sources ${SOURCE}/common/*.cpp ${SOURCE}/soundlib/*.cpp ${SOURCE}/soundlib/plugins/*.cpp
       ${SOURCE}/soundlib/plugins/dmo/*.cpp ${SOURCE}/sounddsp/*.cpp ${SOURCE}/libopenmpt/*_c.cpp
       ${SOURCE}/libopenmpt/*_cxx.cpp ${SOURCE}/libopenmpt/*_impl.cpp)
  add_library(openmpt SHARED ${sources})
  set_target_properties(openmpt PROPERTIES CXX_STANDARD 17 UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
  # These have headers without guards.
  file(GLOB_RECURSE plugins ${SOURCE}/soundlib/plugins/PluginManager.cpp ${SOURCE}/soundlib/Load_dbm.cpp
       ${SOURCE}/soundlib/Load_symmod.cpp)
  set_source_files_properties(${plugins} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_include_directories(openmpt PRIVATE ${SOURCE} ${SOURCE}/src ${SOURCE}/common
                                             ${SOURCE}/build/svn_version)
  target_compile_definitions(openmpt PRIVATE LIBOPENMPT_BUILD LIBOPENMPT_BUILD_DLL)
  target_link_options(openmpt PRIVATE -static)
  target_link_libraries(openmpt PRIVATE ole32 rpcrt4)
  install(TARGETS openmpt)
  file(GLOB headers ${SOURCE}/libopenmpt/*.h)
  install(FILES ${headers} DESTINATION include/libopenmpt)
  file(WRITE ${PROJECT_BINARY_DIR}/libopenmpt.pc
       "Name: libopenmpt\nDescription: Tracker music\nVersion: 0.6\n")
  install(FILES ${PROJECT_BINARY_DIR}/libopenmpt.pc DESTINATION lib/pkgconfig)
endif()
