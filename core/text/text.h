// The words of the interface, by key, from assets/text/<language>/*.json.
// A file is one flat object; its name prefixes its keys, so "title" in window.json is
// "window.title". Entries are fmt patterns with named arguments, and code between backticks.
#pragma once

#include <fmt/core.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "core/text/prose.h"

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
  // It is loaded plain. Copies share their entries.
  Text with(Markup markup) const;
  // For code that is not written in a pattern, such as the items of a list.
  std::string code(std::string_view source) const;

  // An unknown key is a fault in the program, and throws.
  const std::string& operator[](std::string_view key) const;

  // All entries whose keys begin so.
  std::vector<std::string_view> section(std::string_view start) const;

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
  using Entries = std::map<std::string, std::string, std::less<>>;

  static Result<> merge(const std::filesystem::path& folder, Entries& entries);
  const std::string& patternFor(std::string_view key, std::uint64_t count) const;
  const Entries& entries() const { return (*entries_)[markup_ == Markup::Code ? 1 : 0]; }

  Language language_ = Language::English;
  Markup markup_ = Markup::Plain;
  std::shared_ptr<std::array<Entries, 2>> entries_ = std::make_shared<std::array<Entries, 2>>();
};

}  // namespace moonscope
