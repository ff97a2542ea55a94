// What a script has printed, as rows of code.
#pragma once

#include "app/ui/ui.h"

namespace moonscope::window {

std::string withoutTabs(std::string line);

struct OutputRow {
  std::string words;
  std::size_t offset = 0;  // of its line in the output
};

// The end of the output, wrapped as code of this size. If there is more, … leads.
std::vector<OutputRow> lastRowsOf(const Ui& ui, std::string_view output, float across, float size,
                                  std::size_t most);

}  // namespace moonscope::window
