moonscope_library(lua moonscope::base)
