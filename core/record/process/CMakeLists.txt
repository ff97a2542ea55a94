# The parts of a worker that do not depend on the Lua version.
require_module(libseccomp libseccomp-dev)
moonscope_library(process moonscope::trace PkgConfig::libseccomp ${CMAKE_DL_LIBS})
