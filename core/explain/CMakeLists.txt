moonscope_library(explain moonscope::text)
target_link_libraries(moonscope_explain PRIVATE nlohmann_json::nlohmann_json)
# dtl 1.20 has a member that cannot compile. Nothing calls it, but Clang reads it all the same.
set_source_files_properties(lessons/script_changes.cpp PROPERTIES COMPILE_OPTIONS
  "$<$<CXX_COMPILER_ID:Clang>:-fdelayed-template-parsing;-Wno-delayed-template-parsing-in-cxx20>")
