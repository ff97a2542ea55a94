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
  Text text;
  text.language_ = language;
  Result<> loaded = text.merge(assets / "text/en");
  if (loaded && language != Language::English) {
    loaded = text.merge(assets / "text" / languageCode(language));
  }
  if (!loaded) return loaded.failure();
  return text;
}

const std::string& Text::operator[](std::string_view key) const {
  const auto entry = entries_.find(key);
  if (entry == entries_.end()) throw std::logic_error(fmt::format("no text for {}", key));
  return entry->second;
}

const std::string& Text::patternFor(std::string_view key, std::uint64_t count) const {
  const auto singular = count == 1 ? entries_.find(fmt::format("{}.one", key)) : entries_.end();
  return singular != entries_.end() ? singular->second : (*this)[key];
}

Result<> Text::merge(const std::filesystem::path& folder) {
  std::filesystem::path current = folder;
  try {
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      current = file.path();
      if (current.extension() != ".json") continue;
      const nlohmann::json patterns = nlohmann::json::parse(std::ifstream(current));
      for (const auto& entry : patterns.items()) {
        const std::string key = current.stem().string() + "." + entry.key();
        entries_[key] = entry.value().get<std::string>();
        // Sorted order puts a translation's own singular after this.
        entries_.erase(key + ".one");
      }
    }
  } catch (const std::exception& fault) {
    return Failure{fmt::format("cannot read {}: {}", current.string(), fault.what())};
  }
  return {};
}

}  // namespace moonscope
