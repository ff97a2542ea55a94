require_package(Threads libc6-dev)
moonscope_library(workbench
  moonscope::player moonscope::ui moonscope::export moonscope::record Threads::Threads)
target_link_libraries(moonscope_workbench PRIVATE nlohmann_json::nlohmann_json)
