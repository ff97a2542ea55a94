# One worker for each Lua version, from the same sources.

# The API functions that the worker defines itself; see raw/stock.h.
set(intercepted
  lua_close lua_createtable lua_gc lua_getfield lua_getglobal lua_gethook lua_gethookcount
  lua_gethookmask lua_geti lua_getinfo lua_gettable lua_len lua_load lua_newstate lua_newthread lua_next
  lua_objlen lua_pushlstring lua_rawget lua_rawgeti lua_rawgetp lua_rawlen lua_rawset lua_rawseti lua_rawsetp
  lua_setfield lua_setglobal lua_sethook lua_seti lua_setmetatable lua_settable)
list(APPEND intercepted lua_pushcclosure lua_pushlightuserdata)

# Links Lua's static library, with the intercepted functions renamed in the members
# that define them. Unlike the linker's --wrap, this also catches the calls of C modules.
function(link_static_lua worker archive)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${worker})
  set(members lapi.o ldebug.o lstate.o)
  set(names ${intercepted})
  if(worker MATCHES 5.5)
    list(APPEND members lauxlib.o)
    list(APPEND names luaL_makeseed)
  endif()
  list(TRANSFORM names REPLACE "(.+)" "--redefine-sym=\\1=stock_\\1" OUTPUT_VARIABLE renames)
  file(MAKE_DIRECTORY ${folder})
  foreach(member IN LISTS members)
    # lauxlib.o calls the others, and must keep reaching the worker's.
    if(member STREQUAL lauxlib.o)
      list(FILTER renames INCLUDE REGEX luaL_)
    endif()
    add_custom_command(OUTPUT ${folder}/${member} DEPENDS ${archive} WORKING_DIRECTORY ${folder}
      COMMAND ${CMAKE_AR} x ${archive} ${member}
      COMMAND ${CMAKE_OBJCOPY} ${renames} ${member} VERBATIM)
    target_sources(${worker} PRIVATE ${folder}/${member})
  endforeach()
  target_link_libraries(${worker} PRIVATE ${archive} m)
  # See api/debug_hooks.cpp. The first name is that of 5.1.
  target_link_options(${worker} PRIVATE LINKER:--wrap=luaD_callhook LINKER:--wrap=luaD_hook)
endfunction()

function(add_worker version headers library)
  set(worker worker-${version})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${worker} ${sources})
  moonscope_defaults(${worker})
  # The path from the hook to the model is one translation unit, so that it inlines into one
  # function, and the rest is another, so that it does not.
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP rest)
  set_source_files_properties(api/instruction_hook.cpp observer.cpp PROPERTIES UNITY_GROUP hook)
  # No PIE, because C functions hash by their address. C modules link to the exported symbols.
  set_target_properties(${worker} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_MODE GROUP ENABLE_EXPORTS ON
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/moonscope)
  target_compile_options(${worker} PRIVATE -fno-pie)
  target_link_options(${worker} PRIVATE -no-pie)
  target_include_directories(${worker} SYSTEM PRIVATE ${headers})
  target_link_libraries(${worker} PRIVATE moonscope::process)
  link_static_lua(${worker} ${library})
  add_dependencies(moonscope_workers ${worker})
  set_property(GLOBAL APPEND PROPERTY MOONSCOPE_WORKERS ${worker})
endfunction()

add_custom_target(moonscope_workers)
foreach(version 5.1 5.2 5.3 5.4 5.5)
  find_path(LUA${version}_HEADERS lua${version}/lua.h)
  find_library(LUA${version}_ARCHIVE liblua${version}.a)
  set(built ${PROJECT_SOURCE_DIR}/.deps/lua${version}/src)
  if(LUA${version}_HEADERS AND LUA${version}_ARCHIVE)
    add_worker(${version} ${LUA${version}_HEADERS}/lua${version} ${LUA${version}_ARCHIVE})
  elseif(EXISTS ${built}/liblua.a)
    add_worker(${version} ${built} ${built}/liblua.a)
  elseif(version STREQUAL 5.1)
    missing_package(liblua5.1-0-dev)
  elseif(NOT version STREQUAL 5.5)
    missing_package(liblua${version}-dev)
  elseif(MOONSCOPE_STRICT)
    missing_package("liblua5.5-dev (or the source package lua5.5)")
  else()
    message(NOTICE "Lua 5.5 was not found, so it will be unavailable.")
  endif()
endforeach()
