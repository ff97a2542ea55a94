require_module(pangocairo libpango1.0-dev)
moonscope_library(export moonscope::scene PkgConfig::pangocairo)
