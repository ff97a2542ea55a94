require_package(glfw3 libglfw3-dev)
require_package(utf8cpp libutfcpp-dev)
require_package(Threads libc6-dev)
require_module(fontconfig libfontconfig-dev)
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
endif()

find_program(GLAD glad)
if(NOT GLAD)
  missing_package(python3-glad)
endif()
set(glad_folder ${CMAKE_CURRENT_BINARY_DIR}/glad)
# While configuring, because clang-tidy reads the header in a tree that is never built.
if(NOT EXISTS ${glad_folder}/src/gl.c)
  execute_process(
    COMMAND ${GLAD} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad_folder} c
    COMMAND_ERROR_IS_FATAL ANY)
endif()
add_library(moonscope_glad STATIC ${glad_folder}/src/gl.c)
target_include_directories(moonscope_glad SYSTEM PUBLIC ${glad_folder}/include)

moonscope_library(window moonscope::player moonscope::export moonscope::record imgui::imgui glfw Threads::Threads)
target_link_libraries(moonscope_window PRIVATE
  moonscope_glad PkgConfig::fontconfig PkgConfig::freetype2 nlohmann_json::nlohmann_json
  ${CMAKE_DL_LIBS})
target_compile_definitions(moonscope_window PUBLIC GLFW_INCLUDE_NONE)
