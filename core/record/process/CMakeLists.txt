# The parts of a worker that do not depend on the Lua version.
moonscope_library(process moonscope::trace moonscope::host)
