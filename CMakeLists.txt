cmake_minimum_required(VERSION 3.22)
project(Moonscope VERSION 0.1.0 DESCRIPTION "Shows what happens inside Lua" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(MOONSCOPE_APP "Build the program, not only the core library" ON)
option(MOONSCOPE_TESTS "Build the tests and benchmarks" ON)
option(MOONSCOPE_STRICT "Make warnings errors, and require all five Lua versions" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Packages)
include(Targets)

# The build tree is laid out like an installation, so the program finds its files the same way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/share/moonscope SYMBOLIC)

foreach(folder base platform lua model trace text explain player record)
  add_subdirectory(core/${folder})
endforeach()
if(MOONSCOPE_APP)
  foreach(folder scene export ui workbench window cli)
    add_subdirectory(app/${folder})
  endforeach()
endif()
add_subdirectory(packaging)
if(MOONSCOPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
