#include "core/text/text.h"

#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace moonscope {

std::string_view languageCode(Language language) {
  return language == Language::Chinese ? "zh" : "en";
}

Language languageOfLocale(std::string_view locale) {
  return locale.starts_with("zh") ? Language::Chinese : Language::English;
}

std::string grouped(std::uint64_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

Result<Text> Text::load(const std::filesystem::path& assets, Language language) {
  Entries written;
  Result<> loaded = merge(assets / "text/en", written);
  if (loaded && language != Language::English) {
    loaded = merge(assets / "text" / languageCode(language), written);
  }
  if (!loaded) return loaded.failure();
  Text text;
  text.language_ = language;
  auto& [plain, marked] = *text.entries_;
  for (const auto& [key, pattern] : written) {
    plain.emplace_hint(plain.end(), key, fromBackticks(pattern, Markup::Plain));
    marked.emplace_hint(marked.end(), key, fromBackticks(pattern, Markup::Code));
  }
  return text;
}

Text Text::with(Markup markup) const {
  Text text = *this;
  text.markup_ = markup;
  return text;
}

std::string Text::code(std::string_view source) const {
  return markup_ == Markup::Code ? fmt::format("{}{}{}", codeBegins, source, codeEnds)
                                 : std::string{source};
}

const std::string& Text::operator[](std::string_view key) const {
  const auto entry = entries().find(key);
  if (entry == entries().end()) throw std::logic_error(fmt::format("no text for {}", key));
  return entry->second;
}

std::vector<std::string_view> Text::section(std::string_view start) const {
  std::vector<std::string_view> found;
  for (auto entry = entries().lower_bound(start);
       entry != entries().end() && entry->first.starts_with(start); ++entry)
    found.emplace_back(entry->second);
  return found;
}

const std::string& Text::patternFor(std::string_view key, std::uint64_t count) const {
  const auto singular = count == 1 ? entries().find(fmt::format("{}.one", key)) : entries().end();
  return singular != entries().end() ? singular->second : (*this)[key];
}

Result<> Text::merge(const std::filesystem::path& folder, Entries& entries) {
  std::filesystem::path current = folder;
  try {
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      current = file.path();
      if (current.extension() != ".json") continue;
      const nlohmann::json patterns = nlohmann::json::parse(std::ifstream(current));
      for (const auto& entry : patterns.items()) {
        const std::string key = current.stem().string() + "." + entry.key();
        entries[key] = entry.value().get<std::string>();
        // Sorted order puts a translation's own singular after this.
        entries.erase(key + ".one");
      }
    }
  } catch (const std::exception& fault) {
    return Failure{fmt::format("cannot read {}: {}", current.string(), fault.what())};
  }
  return {};
}

}  // namespace moonscope
