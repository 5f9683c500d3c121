# The nodeline program. app/cli/commands/NAME.c defines `cli_command_NAME`, and is listed by its name.
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS app/cli/*.c)
file(GLOB command_sources CONFIGURE_DEPENDS app/cli/commands/*.c)
set(command_list "")
foreach(source IN LISTS command_sources)
  cmake_path(GET source STEM name)
  string(APPEND command_list "COMMAND(${name})\n")
endforeach()
file(CONFIGURE OUTPUT generated/command_list.inc CONTENT "${command_list}")

add_executable(nodeline ${cli_sources})
target_include_directories(nodeline PRIVATE app ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(nodeline PRIVATE libnodeline m)
