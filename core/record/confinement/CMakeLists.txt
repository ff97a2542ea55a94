# Apart from the rest of the worker, which replaces functions of the C library, so that tests can link it.
require_module(libseccomp libseccomp-dev)
moonscope_library(confinement PkgConfig::libseccomp)
