require_package(utf8cpp libutfcpp-dev)
require_module(freetype2 libfreetype-dev)

# Newer releases of Dear ImGui come with a CMake package, and older ones with a pkg-config module.
find_package(imgui CONFIG QUIET)
if(NOT imgui_FOUND)
  require_module(imgui libimgui-dev)
  list(TRANSFORM imgui_INCLUDE_DIRS APPEND /backends OUTPUT_VARIABLE backends)
  add_library(imgui::imgui INTERFACE IMPORTED GLOBAL)
  target_link_libraries(imgui::imgui INTERFACE PkgConfig::imgui)
  list(GET backends 0 backends)
  target_include_directories(imgui::imgui INTERFACE ${backends})
else()
  set_target_properties(imgui::imgui PROPERTIES IMPORTED_GLOBAL TRUE)
endif()

moonscope_library(ui moonscope::scene)
target_link_libraries(moonscope_ui PRIVATE imgui::imgui moonscope::fonts PkgConfig::freetype2)
