find_path(VALIJSON_INCLUDE_DIR valijson/validator.hpp)
if(NOT VALIJSON_INCLUDE_DIR)
  missing_package(libvalijson-dev)
endif()
moonscope_tests(json nlohmann_json::nlohmann_json)
target_compile_definitions(json_tests PRIVATE VALIJSON_USE_EXCEPTIONS=1)

add_subdirectory(${PROJECT_SOURCE_DIR}/tests/fuzz fuzz)
