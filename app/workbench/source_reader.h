// Where the user is in Lua's C source: at the step's line, or away along followed names.
#pragma once

#include <optional>
#include <vector>

#include "app/scene/view.h"
#include "core/explain/source/source_view.h"

namespace moonscope::window {

struct SourceReader {
  struct Visit {
    const CDefinition* followed = nullptr;  // none at the step's own line
    std::optional<std::size_t> top;
  };

  std::vector<Visit> trail{1};
  // What the trail began from. A new step comes back to its own line.
  Step step;
  const CDefinition* definition = nullptr;
  float height = 0;      // of its panel
  float unscrolled = 0;  // lines that the wheel, a drag or a key has asked for

  // As the picture last showed them, and before that.
  Step pointedAt;
  std::vector<scene::Pointer> pointers;
  std::vector<scene::Pointer> previousPointers;
};

}  // namespace moonscope::window
