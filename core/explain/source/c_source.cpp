#include "core/explain/source/c_source.h"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <system_error>

namespace moonscope {
namespace {

// The digits that end the first of these macros that the release has.
std::string patchIn(const CFile& header) {
  for (const char* macro : {"LUA_VERSION_RELEASE_N", "LUA_VERSION_RELEASE", "LUA_RELEASE"}) {
    const auto found = std::ranges::find(header.definitions(), macro, &CDefinition::name);
    if (found == header.definitions().end()) continue;
    std::string line = header.line(found->lines.first);
    line.erase(line.find_last_of("0123456789") + 1);
    return line.substr(line.find_last_not_of("0123456789") + 1);
  }
  return {};
}

}  // namespace

CSource::CSource(const std::filesystem::path& folder) {
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator{folder, absent}) {
    const std::filesystem::path& path = entry.path();
    if (path.extension() == ".c" || path.extension() == ".h") {
      files_[path.filename().string()].path = path;
    }
  }
  if (const CFile* header = file("lua.h")) patch_ = patchIn(*header);
}

const std::string& CSource::textOf(Entry& entry) {
  if (!entry.text) {
    std::ostringstream text;
    text << std::ifstream{entry.path, std::ios::binary}.rdbuf();
    entry.text = text.str();
  }
  return *entry.text;
}

const CFile* CSource::file(std::string_view name) {
  const auto found = files_.find(name);
  if (found == files_.end()) return nullptr;
  Entry& entry = found->second;
  return entry.file ? &*entry.file : &entry.file.emplace(found->first, textOf(entry));
}

const CDefinition* CSource::definitionOf(std::string_view name, std::string_view from) {
  const CDefinition* alias = nullptr;
  const auto definedIn = [&](std::string_view fileName) -> const CDefinition* {
    for (const CDefinition& each : file(fileName)->definitions()) {
      if (each.name != name || (!each.shared && fileName != from)) continue;
      if (each.tag.empty()) return &each;
      alias = &each;
    }
    return nullptr;
  };
  if (const CDefinition* own = files_.contains(from) ? definedIn(from) : nullptr) return own;
  for (auto& [fileName, entry] : files_) {
    // All that Lua's C files export has this prefix.
    if (fileName.ends_with(".c") && !name.starts_with("lua")) continue;
    // Looking through a file is much quicker than indexing it.
    if (!entry.file && textOf(entry).find(name) == std::string::npos) continue;
    if (const CDefinition* found = definedIn(fileName)) return found;
  }
  // After "typedef struct tag name;" the fields are under the tag.
  if (alias == nullptr || alias->tag == name) return alias;
  const auto& beside = alias->file->definitions();
  const auto tagged = std::ranges::find(beside, alias->tag, &CDefinition::name);
  return tagged != beside.end() ? &*tagged : alias;
}

}  // namespace moonscope
