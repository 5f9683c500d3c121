# nodeline_embed(SYMBOL FILE...) adds `const ndl_bytes SYMBOL` to the library: the files' bytes, one
# after another, and then a NUL that `size` leaves out. The build runs this same file as a script.
if(CMAKE_SCRIPT_MODE_FILE)
  set(bytes "")
  foreach(file IN LISTS FILES)
    file(READ ${file} hex HEX)
    string(APPEND bytes "${hex}")
  endforeach()
  string(REPEAT "." 32 row)
  string(REGEX REPLACE "(${row})" "\\1\n" bytes "${bytes}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
  file(WRITE ${OUTPUT} "#include \"nodeline/base.h\"\n"
                       "static const uint8_t bytes[] = {\n${bytes}0};\n"
                       "const ndl_bytes ${SYMBOL} = {bytes, sizeof bytes - 1};\n")
  return()
endif()

include_guard()

function(nodeline_embed symbol)
  set(output ${PROJECT_BINARY_DIR}/generated/${symbol}.c)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE files)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} "-DFILES=${files}" -DOUTPUT=${output}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  target_sources(libnodeline PRIVATE ${output})
endfunction()
