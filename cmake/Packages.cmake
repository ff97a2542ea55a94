# Finding libraries, with a message that names the Debian package of a missing one.

function(missing_package package)
  message(FATAL_ERROR "The package ${package} is missing. Install it, or run scripts/setup.")
endfunction()

macro(require_package name package)
  find_package(${name} QUIET ${ARGN})
  if(NOT ${name}_FOUND)
    missing_package(${package})
  endif()
endmacro()

# Defines the target PkgConfig::<module>.
macro(require_module module package)
  pkg_check_modules(${module} QUIET IMPORTED_TARGET GLOBAL ${module})
  if(NOT ${module}_FOUND)
    missing_package(${package})
  endif()
endmacro()

require_package(PkgConfig pkg-config)
require_package(fmt libfmt-dev)
require_package(nlohmann_json nlohmann-json3-dev)
require_package(utf8cpp libutfcpp-dev)
find_path(DTL_HEADERS dtl/dtl.hpp)
if(NOT DTL_HEADERS)
  missing_package(libdtl-dev)
endif()
require_module(liblz4 liblz4-dev)
if(NOT MOONSCOPE_APP)
  return()
endif()

require_module(freetype2 libfreetype-dev)

# Newer releases of Dear ImGui come with a CMake package, and older ones with a pkg-config module.
find_package(imgui CONFIG QUIET)
if(NOT imgui_FOUND)
  require_module(imgui libimgui-dev)
  list(TRANSFORM imgui_INCLUDE_DIRS APPEND /backends OUTPUT_VARIABLE backends)
  add_library(imgui::imgui INTERFACE IMPORTED GLOBAL)
  target_link_libraries(imgui::imgui INTERFACE PkgConfig::imgui)
  list(GET backends 0 backends)
  target_include_directories(imgui::imgui INTERFACE ${backends})
else()
  set_target_properties(imgui::imgui PROPERTIES IMPORTED_GLOBAL TRUE)
endif()
