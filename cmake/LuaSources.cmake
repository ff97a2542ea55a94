# Copies each Lua's C source to where the program shows it from. Its lua.h ends with its notice.

set(MOONSCOPE_LUA_TEXT ${PROJECT_BINARY_DIR}/share/moonscope-lua)
file(REMOVE_RECURSE ${MOONSCOPE_LUA_TEXT})
file(MAKE_DIRECTORY ${MOONSCOPE_LUA_TEXT})
foreach(version 5.1 5.2 5.3 5.4 5.5)
  set(folder ${MOONSCOPE_SOURCES}/lua${version}/src)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/l*.c ${folder}/l*.h)
  if(files)
    file(COPY ${files} DESTINATION ${MOONSCOPE_LUA_TEXT}/${version} NO_SOURCE_PERMISSIONS)
  else()
    message(NOTICE "Lua ${version}'s C source will not be shown. To add it, run "
      "scripts/unpack-source lua${version}, or put the release's src folder at ${folder}.")
  endif()
endforeach()
