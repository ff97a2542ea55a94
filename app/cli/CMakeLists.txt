require_package(CLI11 libcli11-dev)
moonscope_library(cli moonscope::homework moonscope::window)
target_link_libraries(moonscope_cli PRIVATE CLI11::CLI11)
target_compile_definitions(moonscope_cli PRIVATE MOONSCOPE_VERSION="${PROJECT_VERSION}")

add_executable(moonscope main.cpp)
moonscope_defaults(moonscope)
target_link_libraries(moonscope PRIVATE moonscope::cli)
add_dependencies(moonscope moonscope_workers)
