# What formats.h leaves to the platform is in linux/, and for the browser in app/web.
moonscope_library(export moonscope::scene moonscope::record)
if(NOT EMSCRIPTEN)
  require_module(pangocairo libpango1.0-dev)
  require_module(cgif libcgif-dev)
  target_link_libraries(moonscope_export PUBLIC PkgConfig::pangocairo PRIVATE PkgConfig::cgif)
endif()
