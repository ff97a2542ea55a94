moonscope_library(text moonscope::trace)
target_link_libraries(moonscope_text PRIVATE nlohmann_json::nlohmann_json)
