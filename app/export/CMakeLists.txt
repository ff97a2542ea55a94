require_module(pangocairo libpango1.0-dev)
require_module(cgif libcgif-dev)
moonscope_library(export moonscope::scene moonscope::record PkgConfig::pangocairo)
target_link_libraries(moonscope_export PRIVATE PkgConfig::cgif)
