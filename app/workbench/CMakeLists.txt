moonscope_library(workbench
  moonscope::player moonscope::ui moonscope::export moonscope::record)
target_link_libraries(moonscope_workbench PRIVATE nlohmann_json::nlohmann_json)
if(NOT EMSCRIPTEN)
  target_link_libraries(moonscope_workbench PRIVATE moonscope::homework)
endif()
