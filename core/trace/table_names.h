// How each table is named, so that no two share a name and each name leads back to its table.
//
// A table goes by its first variable, or else by the entry that first held it, or else by its
// number. Where the variable or entry also served another table, the number is added: unit#3.
// Nothing here depends on the topics that were recorded.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "core/base/index.h"
#include "core/trace/state/paged_vector.h"

namespace moonscope {

struct Trace;

enum class NamedBy : std::uint8_t { Number, Variable, Entry };

struct Naming {
  NamedBy by = NamedBy::Number;
  bool shared = false;
};

class TableNames {
 public:
  TableNames() = default;
  explicit TableNames(const Trace& trace);

  Naming operator[](TableId table) const {
    return table.value < namings_.size() ? namings_[table.value] : Naming{};
  }
  // Whether a library's name, such as "next" or "table.insert", could be read as a script's table.
  bool shadow(std::string_view libraryName) const;

 private:
  void nameByVariables(const Trace& trace);
  void nameByEntries(const Trace& trace);

  PagedVector<Naming> namings_;
  std::set<std::string, std::less<>> bareVariables_;
};

}  // namespace moonscope
