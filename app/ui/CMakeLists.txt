moonscope_library(ui moonscope::scene)
target_link_libraries(moonscope_ui PRIVATE imgui::imgui moonscope::fonts PkgConfig::freetype2)
