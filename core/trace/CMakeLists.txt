moonscope_library(trace moonscope::model fmt::fmt)
target_link_libraries(moonscope_trace PRIVATE PkgConfig::liblz4 nlohmann_json::nlohmann_json)
