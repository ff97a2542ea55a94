// The terms that explain themselves. An entry of glossary.json has a term's forms, with | between
// them, and on the next line its meaning.
#pragma once

#include <optional>

#include "core/text/text.h"

namespace moonscope {

struct Term {
  std::string_view name;
  std::string_view meaning;
  std::size_t offset = 0;
  std::size_t length = 0;
};

// The longest that covers this byte of the sentence. It lasts as long as the text.
std::optional<Term> termAt(std::string_view sentence, std::size_t offset, const Text& text);

}  // namespace moonscope
