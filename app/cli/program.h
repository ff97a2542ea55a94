#pragma once

#include "app/cli/session.h"

namespace moonscope::cli {

// `words` is the command line without the program's name.
ExitStatus runProgram(const std::vector<std::string>& words);

}  // namespace moonscope::cli
