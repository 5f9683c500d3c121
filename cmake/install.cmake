# The shared library, what `cmake --install` installs, and the packages that CPack makes.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set_target_properties(libnodeline PROPERTIES EXPORT_NAME nodeline)
set(libraries libnodeline)

# It is linked from the static library's objects, and exports only the recorded public functions.
if(NODELINE_SHARED)
  set(symbols ${PROJECT_SOURCE_DIR}/interface/symbols.txt)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${symbols})
  file(STRINGS ${symbols} exported)
  if(APPLE)
    list(TRANSFORM exported PREPEND _)
    list(JOIN exported "\n" exports)
    set(export_option -exported_symbols_list)
  else()
    set(exports "{ global: ${exported}; local: *; };")
    set(export_option --version-script)
  endif()
  file(CONFIGURE OUTPUT generated/exports.map CONTENT "${exports}\n")
  set_target_properties(libnodeline PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(libnodeline PRIVATE -fno-semantic-interposition)

  add_library(libnodeline_shared SHARED $<TARGET_OBJECTS:libnodeline>)
  add_library(nodeline::shared ALIAS libnodeline_shared)
  get_target_property(dependencies libnodeline LINK_LIBRARIES)
  get_target_property(headers libnodeline INTERFACE_INCLUDE_DIRECTORIES)
  target_link_libraries(libnodeline_shared PRIVATE ${dependencies})
  target_include_directories(libnodeline_shared INTERFACE ${headers})
  target_link_options(libnodeline_shared PRIVATE
                      LINKER:${export_option},${PROJECT_BINARY_DIR}/generated/exports.map)
  # Options structs grow, so a program is recompiled for each minor version.
  set_target_properties(libnodeline_shared PROPERTIES
    OUTPUT_NAME nodeline EXPORT_NAME shared LINK_DEPENDS ${PROJECT_BINARY_DIR}/generated/exports.map
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  list(APPEND libraries libnodeline_shared)
endif()

if(NOT PROJECT_IS_TOP_LEVEL OR CMAKE_CROSSCOMPILING)
  return()
endif()

install(TARGETS nodeline)
install(TARGETS ${libraries} EXPORT nodeline-targets)
install(DIRECTORY include/nodeline TYPE INCLUDE)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY editors DESTINATION ${CMAKE_INSTALL_DATADIR}/nodeline)
# The browser's app, if `scripts/cross web` has built it. Freedoom is a package of its own.
install(DIRECTORY ${PROJECT_BINARY_DIR}/web/site/ DESTINATION ${CMAKE_INSTALL_DATADIR}/nodeline/web OPTIONAL
        PATTERN games EXCLUDE)
if(NODELINE_HAS_WINDOW)
  install(FILES packaging/nodeline.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES packaging/nodeline.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

# The program prints its own man page and completions, so they cannot fall behind its options.
function(nodeline_install_manual kind destination name)
  set(file ${PROJECT_BINARY_DIR}/generated/manual.${kind})
  add_custom_command(OUTPUT ${file} COMMAND nodeline manual ${kind} > ${file} DEPENDS nodeline)
  add_custom_target(manual_${kind} ALL DEPENDS ${file})
  install(FILES ${file} DESTINATION ${destination} RENAME ${name})
endfunction()
nodeline_install_manual(man ${CMAKE_INSTALL_MANDIR}/man1 nodeline.1)
nodeline_install_manual(bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions nodeline)
nodeline_install_manual(zsh ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions _nodeline)
nodeline_install_manual(fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d nodeline.fish)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/nodeline)
install(EXPORT nodeline-targets NAMESPACE nodeline:: DESTINATION ${package_folder})
configure_file(packaging/nodeline-config.cmake.in generated/nodeline-config.cmake @ONLY)
write_basic_package_version_file(generated/nodeline-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/generated/nodeline-config.cmake
              ${PROJECT_BINARY_DIR}/generated/nodeline-config-version.cmake
        DESTINATION ${package_folder})

set(static_links "-lpng -lz -lm -lpthread")
set(headers_needed "zlib1g-dev, libpng-dev")
if(zip IN_LIST NODELINE_PARTS)
  string(PREPEND static_links "-lzip ")
  string(APPEND headers_needed ", libzip-dev")
endif()
if(catalog IN_LIST NODELINE_PARTS)
  string(PREPEND static_links "-lsqlite3 -lmd -lxxhash ")
  string(APPEND headers_needed ", libsqlite3-dev, libmd-dev, libxxhash-dev")
endif()
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(packaging/nodeline.pc.in generated/nodeline.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/generated/nodeline.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The Nodeline project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "freedoom, libsdl2-2.0-0, libsndfile1, libopenmpt0, libfluidsynth3, libmicrohttpd12, timgm6mb-soundfont")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, ${headers_needed}")
include(CPack)
