# One worker for each Lua version, from the same sources.

# The API functions that the worker defines itself; see raw/stock.h.
set(intercepted
  lua_close lua_createtable lua_gc lua_getfield lua_getglobal lua_gethook lua_gethookcount
  lua_gethookmask lua_geti lua_getinfo lua_gettable lua_len lua_load lua_newstate lua_newthread lua_next
  lua_objlen lua_pushlstring lua_rawget lua_rawgeti lua_rawgetp lua_rawlen lua_rawset lua_rawseti lua_rawsetp
  lua_setfield lua_setglobal lua_sethook lua_seti lua_setmetatable lua_settable)
list(APPEND intercepted lua_pushcclosure lua_pushlightuserdata)
# Those of api/steps.cpp.
list(APPEND intercepted
  lua_arith lua_call lua_callk lua_compare lua_concat lua_copy lua_equal lua_error lua_getfenv
  lua_getiuservalue lua_getlocal lua_getmetatable lua_getupvalue lua_getuservalue lua_insert
  lua_lessthan lua_newuserdata lua_newuserdatauv lua_pcall lua_pcallk lua_pushboolean
  lua_pushexternalstring lua_pushfstring lua_pushinteger lua_pushnil lua_pushnumber lua_pushstring
  lua_pushthread lua_pushunsigned lua_pushvalue lua_pushvfstring lua_rawequal lua_remove lua_replace
  lua_rotate lua_setfenv lua_setiuservalue lua_setlocal lua_settop lua_setupvalue lua_setuservalue
  lua_stringtonumber lua_toboolean lua_tointeger lua_tointegerx lua_tolstring lua_tonumber
  lua_tonumberx lua_tounsignedx lua_touserdata lua_xmove)

function(add_worker worker headers)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX /worker/web/)
  add_executable(${worker} ${sources} ${PROJECT_SOURCE_DIR}/examples/cdemo.c)
  moonscope_defaults(${worker})
  # The path from the hook to the model is one translation unit, so that it inlines into one
  # function, and the rest is another, so that it does not.
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP rest)
  set_source_files_properties(api/instruction_hook.cpp observer.cpp PROPERTIES UNITY_GROUP hook)
  set_target_properties(${worker} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/moonscope)
  target_include_directories(${worker} SYSTEM PRIVATE ${headers})
  target_link_libraries(${worker} PRIVATE moonscope::process)
  add_dependencies(moonscope_workers ${worker})
  set_property(GLOBAL APPEND PROPERTY MOONSCOPE_WORKERS ${worker})
endfunction()

add_custom_target(moonscope_workers)
include(${MOONSCOPE_PLATFORM}/workers.cmake)
