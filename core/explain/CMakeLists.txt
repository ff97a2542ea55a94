require_package(utf8cpp libutfcpp-dev)
moonscope_library(explain moonscope::trace)
target_link_libraries(moonscope_explain PRIVATE nlohmann_json::nlohmann_json)
