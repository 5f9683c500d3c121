# The game's window if SDL2 is found, and each kind of music whose library is. Only their headers are
# needed here: the libraries are loaded when they are first used (app/play/libraries.h).
option(NODELINE_SDL "Build the game's window if SDL2 is found" ON)
option(NODELINE_FLUIDSYNTH "Play music with a soundfont if FluidSynth is found" ON)
option(NODELINE_SNDFILE "Play Ogg, FLAC and MP3 if libsndfile is found" ON)
option(NODELINE_OPENMPT "Play tracker music if libopenmpt is found" ON)
if(EMSCRIPTEN)
  return() # web.cmake has the window.
endif()
find_package(PkgConfig QUIET)

macro(find_play_library name package part)
  if(PKG_CONFIG_FOUND AND NODELINE_${name})
    pkg_check_modules(${name} QUIET ${package})
  endif()
  if(NODELINE_${name} AND ${name}_FOUND)
    list(APPEND NODELINE_PARTS ${part})
    target_compile_definitions(nodeline PRIVATE PLAY_WITH_${name})
    target_include_directories(nodeline SYSTEM PRIVATE ${${name}_INCLUDE_DIRS})
  else()
    message(STATUS "Building without ${package}: there will be no ${part}")
  endif()
endmacro()

find_play_library(SDL sdl2>=2.0.18 window)
find_play_library(FLUIDSYNTH fluidsynth>=2.1 music)
find_play_library(SNDFILE sndfile>=1.1 recordings)
find_play_library(OPENMPT libopenmpt>=0.3 trackers)

if(NODELINE_SDL AND SDL_FOUND)
  set(NODELINE_HAS_WINDOW ON)
  target_compile_definitions(nodeline PRIVATE PLAY_WITH_WINDOW)
  file(GLOB_RECURSE play_sources CONFIGURE_DEPENDS app/play/*.c)
else()
  # These need no SDL.
  file(GLOB play_sources CONFIGURE_DEPENDS app/play/folders.c app/play/libraries.c app/play/music/*.c)
endif()
target_sources(nodeline PRIVATE ${play_sources})
target_link_libraries(nodeline PRIVATE ${CMAKE_DL_LIBS} m)
