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
