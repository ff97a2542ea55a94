#pragma once

#include <string>
#include <string_view>

namespace moonscope {

// Someone's words as a short name that every file system takes: their letters and digits, with a
// hyphen for each run of anything else. `otherwise` is for words that have none.
std::string fileNameFor(std::string_view words, std::string_view otherwise);

}  // namespace moonscope
