// The words of the interface, by key, from assets/text/<language>/*.json.
// A file is one flat object; its name prefixes its keys, so "title" in window.json is
// "window.title". Entries are fmt patterns with named arguments.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "core/base/result.h"

namespace moonscope {

enum class Language : std::uint8_t { English, Chinese };

std::string_view languageCode(Language language);  // "en" or "zh"
Language languageOfLocale(std::string_view locale);

// A quantity: 1,234,567. Keys, indices and hashes stay as Lua would write them.
std::string grouped(std::uint64_t number);

class Text {
 public:
  // English stands in for any entry that a translation lacks.
  static Result<Text> load(const std::filesystem::path& assets, Language language);

  Language language() const { return language_; }

  // An unknown key is a fault in the program, and throws.
  const std::string& operator[](std::string_view key) const;

  // text("narration.link", fmt::arg("node", 3))
  template <class... Named>
  std::string operator()(std::string_view key, const Named&... arguments) const {
    return fmt::vformat((*this)[key], fmt::make_format_args(arguments...));
  }

  // Fills in {count}, and takes the entry "<key>.one" for 1 where the language has it.
  template <class... Named>
  std::string counted(std::string_view key, std::uint64_t count, const Named&... arguments) const {
    const std::string digits = grouped(count);
    const auto named = fmt::arg("count", digits);
    return fmt::vformat(patternFor(key, count), fmt::make_format_args(named, arguments...));
  }

 private:
  const std::string& patternFor(std::string_view key, std::uint64_t count) const;
  Result<> merge(const std::filesystem::path& folder);

  Language language_ = Language::English;
  std::map<std::string, std::string, std::less<>> entries_;
};

}  // namespace moonscope
