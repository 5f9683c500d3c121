# Each examples/NAME.c is a program, build/examples/NAME, that sees only the public headers.
if(PROJECT_IS_TOP_LEVEL)
  file(GLOB example_sources CONFIGURE_DEPENDS examples/*.c)
  foreach(source IN LISTS example_sources)
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name}
                                                     RUNTIME_OUTPUT_DIRECTORY examples)
    target_link_libraries(example_${name} PRIVATE nodeline::nodeline)
  endforeach()
endif()
