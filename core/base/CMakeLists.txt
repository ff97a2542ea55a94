add_library(moonscope_base INTERFACE)
add_library(moonscope::base ALIAS moonscope_base)
