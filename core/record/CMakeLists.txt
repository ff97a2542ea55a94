moonscope_library(record moonscope::trace moonscope::platform)
add_subdirectory(process)
add_subdirectory(worker)
