moonscope_library(record moonscope::trace)
add_subdirectory(process)
add_subdirectory(worker)
