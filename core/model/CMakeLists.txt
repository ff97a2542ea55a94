moonscope_library(model moonscope::lua)
