# Each Lua is built from its unmodified source. Definitions on the command line do what objcopy and
# the linker do on the desktop.

# As Lua's own makefiles have them.
set(compatibility_5.2 LUA_COMPAT_ALL)
set(compatibility_5.3 LUA_COMPAT_5_2)
set(compatibility_5.4 LUA_COMPAT_5_3)
list(TRANSFORM intercepted REPLACE "(.+)" "\\1=stock_\\1" OUTPUT_VARIABLE renames)
# Debian's luaconf.h puts this in package.cpath, whose length moves every later address.
execute_process(COMMAND env -u CC dpkg-architecture -qDEB_HOST_MULTIARCH
  OUTPUT_VARIABLE multiarch OUTPUT_STRIP_TRAILING_WHITESPACE)

foreach(version 5.1 5.2 5.3 5.4 5.5)
  set(lua lua${version})
  set(worker worker-${version})
  find_source(folder ${lua} ${lua}* lua-${version}.*)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/${lua})
  file(CONFIGURE OUTPUT ${generated}/${lua}-deb-multiarch.h
    CONTENT "#define DEB_HOST_MULTIARCH \"${multiarch}\"\n")
  file(GLOB sources ${folder}/src/l*.c)
  list(FILTER sources EXCLUDE REGEX "/luac?\\.c$")
  add_library(${lua} STATIC ${sources})
  set_target_properties(${lua} PROPERTIES UNITY_BUILD OFF)
  target_compile_options(${lua} PRIVATE -w)
  target_compile_definitions(${lua} PUBLIC ${compatibility_${version}}
    LUA_USER_H="${CMAKE_CURRENT_LIST_DIR}/desktop_sizes.h" PRIVATE LUA_USE_LINUX)
  target_include_directories(${lua} SYSTEM PUBLIC ${generated})

  foreach(source IN LISTS sources)
    set(definitions luaD_hook=__wrap_luaD_hook luaD_callhook=__wrap_luaD_callhook)
    if(source MATCHES "/ldo.c$")
      list(TRANSFORM definitions REPLACE __wrap __real)
    elseif(source MATCHES "/l(api|debug|state).c$")
      list(APPEND definitions ${renames})
    elseif(source MATCHES "/lauxlib.c$")
      list(APPEND definitions luaL_makeseed=stock_luaL_makeseed)
    elseif(source MATCHES "/lstrlib.c$")
      list(APPEND definitions luaL_checklstring=checkPossiblePattern)
    endif()
    set_source_files_properties(${source} PROPERTIES COMPILE_DEFINITIONS "${definitions}")
  endforeach()

  # 5.1 has its lua.hpp in etc.
  add_worker(${worker} "${folder}/src;${folder}/etc")
  target_sources(${worker} PRIVATE web/offsets.cpp web/patterns.cpp)
  target_link_libraries(${worker} PRIVATE ${lua})
  set_target_properties(${worker} PROPERTIES LUA_HEADER ${folder}/src/lua.h)
endforeach()
