moonscope_library(model)
