// How each table is named, so that no two share a name and each name leads back to its table.
//
// A table goes by its first variable, or else by the entry that first held it, by a parameter whose
// name no variable has, as a metatable, or by its number. Where that also served another table, the
// number is added: unit#3. A C function goes by the field that first held it, if that is its alone.
// Nothing here depends on the topics that were recorded.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

#include "core/base/index.h"
#include "core/trace/state/paged_vector.h"

namespace moonscope {

struct Trace;

enum class NamedBy : std::uint8_t { Number, Variable, Entry, Metatable };
// builtin#7, cdemo.area, __add, or vector:length.
enum class FunctionNamedBy : std::uint8_t { Number, Entry, Key, Method };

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
  FunctionNamedBy ofFunction(std::uint64_t function) const {
    const auto found = functions_.find(function);
    return found != functions_.end() ? found->second : FunctionNamedBy::Number;
  }
  // Whether a library's name, such as "next" or "table.insert", could be read as a script's table.
  bool shadow(std::string_view libraryName) const;

 private:
  // What the variables of one name have held, or if there are none its parameters.
  struct Holding {
    TableId only;  // none if there were several
    bool isVariable = false;
  };
  using Holdings = std::unordered_map<std::uint32_t, Holding>;  // by name

  static Holdings holdingsOf(const Trace& trace);
  void nameByVariables(const Trace& trace);
  void nameByEntries(const Trace& trace);
  void nameLibraries(const Trace& trace, const Holdings& holdings);
  void nameMetatables(const Trace& trace);
  void nameFunctions(const Trace& trace);
  bool canLendName(const Trace& trace, TableId table) const;
  bool holdsMethods(const Trace& trace, TableId table) const;

  PagedVector<Naming> namings_;
  std::set<std::string, std::less<>> bareVariables_;
  std::map<std::uint64_t, FunctionNamedBy> functions_;
};

}  // namespace moonscope
