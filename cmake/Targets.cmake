# Each folder is one target, made of the sources in it and in its folders that are no targets themselves.

function(moonscope_defaults target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wshadow $<$<COMPILE_LANGUAGE:CXX>:-Wold-style-cast> -Wno-missing-field-initializers
    $<$<BOOL:${MOONSCOPE_STRICT}>:-Werror>)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
endfunction()

# moonscope_library(<name> [dependencies...]) defines moonscope_<name>, alias moonscope::<name>.
function(moonscope_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  file(GLOB targets RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
  foreach(list_file IN LISTS targets)
    cmake_path(GET list_file PARENT_PATH folder)
    list(FILTER sources EXCLUDE REGEX "^${folder}/")
  endforeach()
  list(FILTER sources EXCLUDE REGEX "^main\\.cpp$")
  if(EMSCRIPTEN)
    list(FILTER sources EXCLUDE REGEX "^linux/")
  endif()
  add_library(moonscope_${name} STATIC ${sources})
  add_library(moonscope::${name} ALIAS moonscope_${name})
  moonscope_defaults(moonscope_${name})
  target_link_libraries(moonscope_${name} PUBLIC ${ARGN})
  if(EMSCRIPTEN)
    let_sources_catch(${sources})
  endif()
endfunction()

# moonscope_tests(<name> [dependencies...]) defines <name>_tests, labelled <name> in ctest.
function(moonscope_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  moonscope_defaults(${name}_tests)
  # Tests spend their time in the libraries; optimizing them only slows the build.
  target_compile_options(${name}_tests PRIVATE -O0)
  target_link_libraries(${name}_tests PRIVATE moonscope::test_support GTest::gmock_main ${ARGN})
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${name} TIMEOUT 300)
endfunction()
