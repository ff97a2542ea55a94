require_package(CLI11 libcli11-dev)
moonscope_library(cli moonscope::export $<TARGET_NAME_IF_EXISTS:moonscope_window>)
target_link_libraries(moonscope_cli PRIVATE CLI11::CLI11)
target_compile_definitions(moonscope_cli PRIVATE MOONSCOPE_VERSION="${PROJECT_VERSION}")

add_executable(moonscope main.cpp)
moonscope_defaults(moonscope)
target_link_libraries(moonscope PRIVATE moonscope::cli)
add_dependencies(moonscope moonscope_workers)
# Until the window, the profile, the comparison and the quiz have their code.
target_link_options(moonscope PRIVATE LINKER:--unresolved-symbols=ignore-all)
