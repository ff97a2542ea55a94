moonscope_library(record moonscope::trace)
add_subdirectory(confinement)
add_subdirectory(process)
add_subdirectory(worker)
