# Every build compiles the target's source, so that it cannot go stale. `run` links it to libFuzzer.
add_library(trace_fuzzing OBJECT trace_reader.cpp)
moonscope_defaults(trace_fuzzing)
target_link_libraries(trace_fuzzing PUBLIC moonscope::trace)

if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
  add_executable(trace_fuzzer)
  target_link_libraries(trace_fuzzer PRIVATE trace_fuzzing -fsanitize=fuzzer)
endif()
