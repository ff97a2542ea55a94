// Lines of C on rows of a given width. Code wraps and is never cut; a comment after it may be.
#pragma once

#include <vector>

#include "core/explain/source/c_file.h"

namespace moonscope::scene {

struct ListedLine {
  const CFile* file = nullptr;
  std::uint32_t number = 0;

  bool operator==(const ListedLine&) const = default;
};

// The columns `from` up to `to` of a line, set `indent` columns in.
struct ListingRow {
  ListedLine line;
  std::size_t from = 0;
  std::size_t to = 0;
  std::size_t indent = 0;
  bool continues = false;  // the row above
  bool isCut = false;
};

std::vector<ListingRow> rowsOf(ListedLine line, std::size_t columns);

}  // namespace moonscope::scene
