moonscope_tests(explain nlohmann_json::nlohmann_json)

# The libraries that the workers link, whose symbols witness the C names.
foreach(version 5.1 5.2 5.3 5.4 5.5)
  if(LUA${version}_HEADERS AND LUA${version}_ARCHIVE)
    string(APPEND archives "\"${LUA${version}_ARCHIVE}\",")
  else()
    string(APPEND archives "\"${PROJECT_SOURCE_DIR}/.deps/lua${version}/src/liblua.a\",")
  endif()
endforeach()
file(CONFIGURE OUTPUT lua_archives.inc CONTENT "${archives}")
target_include_directories(explain_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
