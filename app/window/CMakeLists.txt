moonscope_library(window moonscope::workbench imgui::imgui)
target_compile_definitions(moonscope_window PUBLIC GLFW_INCLUDE_NONE)
if(EMSCRIPTEN)
  return()
endif()

require_package(glfw3 libglfw3-dev)
require_module(x11 libx11-dev)
require_module(xrandr libxrandr-dev)  # for glfw3native.h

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

target_link_libraries(moonscope_window PUBLIC glfw PRIVATE moonscope_glad PkgConfig::x11 ${CMAKE_DL_LIBS})
# Xlib's macros would reach the other sources of its batch.
set_source_files_properties(linux/x11_keyboard.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
