# find_package(Moonscope) defines moonscope::model, moonscope::trace and moonscope::explain.

include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(nlohmann_json)
find_dependency(PkgConfig)
pkg_check_modules(liblz4 REQUIRED QUIET IMPORTED_TARGET liblz4)

include(${CMAKE_CURRENT_LIST_DIR}/MoonscopeTargets.cmake)
