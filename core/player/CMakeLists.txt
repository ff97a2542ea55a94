moonscope_library(player moonscope::explain)
