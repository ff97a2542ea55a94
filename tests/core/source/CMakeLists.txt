# These tests record on workers whose Lua has a probe on each line that a step can show. They lie in
# a prefix of their own, so that they find those workers and no others.
set(prefix ${CMAKE_CURRENT_BINARY_DIR})
moonscope_tests(source)
set_target_properties(source_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${prefix}/bin)
target_compile_definitions(source_tests PRIVATE MOONSCOPE_LUA_TEXT="${MOONSCOPE_LUA_TEXT}")

add_executable(insert_probes probes/insert_probes.cpp)
moonscope_defaults(insert_probes)
target_link_libraries(insert_probes PRIVATE moonscope::explain)
add_library(probe_output OBJECT probes/output.cpp)
moonscope_defaults(probe_output)
target_link_libraries(probe_output PUBLIC moonscope::process)

get_directory_property(renames DIRECTORY ${PROJECT_SOURCE_DIR}/core/record/worker DEFINITION intercepted)
list(TRANSFORM renames REPLACE "(.+)" "\\1=stock_\\1")
get_property(workers GLOBAL PROPERTY MOONSCOPE_WORKERS)
foreach(worker IN LISTS workers)
  string(REPLACE worker- "" version ${worker})
  set(original ${MOONSCOPE_SOURCES}/lua${version}/src)
  set(copy ${prefix}/${version})
  file(GLOB files RELATIVE ${original} ${original}/l*.c ${original}/l*.h)
  if(NOT files)
    continue()
  endif()
  list(TRANSFORM files PREPEND ${copy}/)
  add_custom_command(OUTPUT ${files} COMMAND insert_probes ${version} ${original} ${copy}
    DEPENDS insert_probes VERBATIM)
  list(FILTER files EXCLUDE REGEX "/luac?\\.c$")
  add_library(probed_lua${version} OBJECT ${files} probes/probe.c)
  set_target_properties(probed_lua${version} PROPERTIES UNITY_BUILD OFF)
  target_include_directories(probed_lua${version} PRIVATE ${copy})
  target_compile_options(probed_lua${version} PRIVATE -w -O0 -fno-sanitize=all
    -include ${CMAKE_CURRENT_SOURCE_DIR}/probes/probe.inc)
  target_compile_definitions(probed_lua${version} PRIVATE LUA_USE_POSIX)
  # As in core/record/worker/linux/workers.cmake.
  set_source_files_properties(${copy}/lapi.c ${copy}/ldebug.c ${copy}/lstate.c
    PROPERTIES COMPILE_DEFINITIONS "${renames}")
  set_source_files_properties(${copy}/lauxlib.c
    PROPERTIES COMPILE_DEFINITIONS luaL_makeseed=stock_luaL_makeseed)
  add_executable(probed-${version} $<FILTER:$<TARGET_OBJECTS:${worker}>,INCLUDE,\\.cxx|\\.cpp|cdemo>)
  target_link_libraries(probed-${version} PRIVATE probed_lua${version} probe_output m)
  target_link_options(probed-${version} PRIVATE $<TARGET_PROPERTY:${worker},LINK_OPTIONS>)
  set_target_properties(probed-${version} PROPERTIES OUTPUT_NAME ${worker}
    RUNTIME_OUTPUT_DIRECTORY ${prefix}/libexec/moonscope)
  add_dependencies(probed-${version} ${worker})
  add_dependencies(source_tests probed-${version})
endforeach()
