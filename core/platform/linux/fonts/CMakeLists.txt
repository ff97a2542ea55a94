require_module(fontconfig libfontconfig-dev)
moonscope_library(fonts moonscope::base fmt::fmt PkgConfig::fontconfig)
