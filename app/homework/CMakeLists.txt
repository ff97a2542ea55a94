# The desktop's alone: a page in a browser has no folders.
require_module(glib-2.0 libglib2.0-dev)
find_library(CSV_LIBRARY csv)
if(NOT CSV_LIBRARY)
  missing_package(libcsv-dev)
endif()
moonscope_library(homework moonscope::export nlohmann_json::nlohmann_json)
target_link_libraries(moonscope_homework PRIVATE PkgConfig::glib-2.0 ${CSV_LIBRARY})
