// An offline page's template, style and script, as they are among the assets.
#pragma once

#include <initializer_list>
#include <string>

#include "core/base/result.h"

namespace moonscope::figure {

struct PageParts {
  // The script is stepper/frames.js, and then these.
  static Result<PageParts> load(const char* page, const char* style,
                                std::initializer_list<const char*> scripts);

  std::string page;
  std::string style;
  std::string script;
};

}  // namespace moonscope::figure
