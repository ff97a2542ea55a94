moonscope_library(fonts moonscope::base fmt::fmt)
