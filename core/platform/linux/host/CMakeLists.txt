# The worker's side. It replaces functions of the C library, so the program does not link it.
require_module(libseccomp libseccomp-dev)
moonscope_library(host moonscope::base PkgConfig::libseccomp ${CMAKE_DL_LIBS})
