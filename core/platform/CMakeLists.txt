# The headers here are all that the rest knows of the system. A folder implements them for each.
add_subdirectory(${MOONSCOPE_PLATFORM})
