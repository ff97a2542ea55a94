moonscope_library(scene moonscope::explain)
