// The C files of one release of Lua. Each is read and indexed once, when it is first needed, so
// each thread needs its own CSource. What it gives lasts as long as it does.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/explain/source/c_file.h"

namespace moonscope {

class CSource {
 public:
  explicit CSource(const std::filesystem::path& folder);

  // "4" for 5.4.4, as lua.h says. Empty if the folder holds no Lua.
  const std::string& patch() const { return patch_; }

  // Null if there is none.
  const CFile* file(std::string_view name);

  // Where a name leads that stands in the file `from`. Null for a variable or a field, and for
  // what the C library defines.
  const CDefinition* definitionOf(std::string_view name, std::string_view from);

 private:
  struct Entry {
    std::filesystem::path path;
    std::optional<std::string> text;
    std::optional<CFile> file;
  };

  static const std::string& textOf(Entry& entry);

  std::map<std::string, Entry, std::less<>> files_;
  std::string patch_;
};

}  // namespace moonscope
