moonscope_library(record moonscope::trace)
