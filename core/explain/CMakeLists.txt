moonscope_library(explain moonscope::text)
target_link_libraries(moonscope_explain PRIVATE nlohmann_json::nlohmann_json)
