moonscope_library(platform moonscope::base fmt::fmt)
add_subdirectory(host)
add_subdirectory(fonts)
