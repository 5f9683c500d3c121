# Play depends on sums and products that wrap round at 32 bits, on far-flung maps and with patched
# numbers. This makes that the defined behaviour of all signed arithmetic in the simulation.
file(GLOB_RECURSE wrapping_sources CONFIGURE_DEPENDS src/sim/*.c src/game/*.c)
set_source_files_properties(${wrapping_sources} PROPERTIES COMPILE_OPTIONS -fwrapv)
