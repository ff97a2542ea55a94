# Installation, in two components: the program, and the core library for other programs.
# The program finds libexec/moonscope and share/moonscope from bin, so those names are fixed.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Moonscope)
foreach(name base lua model trace text explain)
  set_target_properties(moonscope_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(moonscope_${name} INTERFACE cxx_std_20)
  install(TARGETS moonscope_${name} EXPORT Moonscope COMPONENT library
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/moonscope)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/core/${name} COMPONENT library
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/moonscope/core FILES_MATCHING PATTERN *.h)
endforeach()
install(EXPORT Moonscope NAMESPACE moonscope:: FILE MoonscopeTargets.cmake
  DESTINATION ${package_folder} COMPONENT library)
write_basic_package_version_file(MoonscopeConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES MoonscopeConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/MoonscopeConfigVersion.cmake
  DESTINATION ${package_folder} COMPONENT library)

# Installs our licence as <package>/copyright, and beside it the notices of the Debian packages whose
# code is compiled in.
function(install_notices component package)
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE RENAME copyright
    DESTINATION share/doc/${package} COMPONENT ${component})
  foreach(bundled IN LISTS ARGN)
    file(REAL_PATH /usr/share/doc/${bundled}/copyright notice)
    if(NOT EXISTS ${notice})
      message(NOTICE "The notice of ${bundled} was not found; add it before you pass a build on.")
    endif()
    install(FILES ${notice} RENAME ${bundled} OPTIONAL
      DESTINATION share/doc/${package}/notices COMPONENT ${component})
  endforeach()
endfunction()

set(bundled_in_core libfmt-dev libutfcpp-dev libdtl-dev nlohmann-json3-dev)
install_notices(library libmoonscope-dev ${bundled_in_core})

if(NOT MOONSCOPE_APP)
  return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
get_property(workers GLOBAL PROPERTY MOONSCOPE_WORKERS)
install(TARGETS moonscope DESTINATION bin)
install(TARGETS ${workers} DESTINATION libexec/moonscope)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets/ DESTINATION share/moonscope)
install(DIRECTORY ${MOONSCOPE_LUA_TEXT} DESTINATION share)
# It is there once scripts/web has run.
install(FILES ${PROJECT_SOURCE_DIR}/build/web/moonscope.html DESTINATION share/moonscope-web OPTIONAL)
install(FILES moonscope.desktop DESTINATION share/applications)
install(FILES ${PROJECT_SOURCE_DIR}/assets/moonscope.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES moonscope.1 DESTINATION share/man/man1)
install_notices(program moonscope ${bundled_in_core} libcli11-dev libimgui-dev libstb-dev python3-glad)
# Each Lua's notice ends its lua.h, which is there also where Lua came without a package.
foreach(worker IN LISTS workers)
  get_target_property(folders ${worker} INCLUDE_DIRECTORIES)
  string(REPLACE worker- lua name ${worker})
  find_file(${name}_header lua.h PATHS ${folders} NO_DEFAULT_PATH NO_CACHE REQUIRED)
  file(READ ${${name}_header} header)
  string(REGEX MATCH "\\* Copyright \\(C\\)[^\n]*\n\\*\n\\* Permission.*SOFTWARE\\.\n" notice "${header}")
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name} "${notice}")
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION share/doc/moonscope/notices)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Moonscope project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME moonscope)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
  "Runs a script on a real Lua interpreter and shows, step by step, what its\ntables do.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, where dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS
  "libgl1, fonts-inter, fonts-jetbrains-mono, fonts-dejavu-core, fonts-wqy-microhei")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libmoonscope-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION
  "The table model, traces and narration as static C++ libraries, with a\nCMake package.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libfmt-dev, liblz4-dev, nlohmann-json3-dev, pkg-config")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
