moonscope_tests(explain nlohmann_json::nlohmann_json)
