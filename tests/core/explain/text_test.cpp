// The text files of every part of the program, against each other and against the source.
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "core/platform/paths.h"
#include "core/text/glossary.h"
#include "tests/core/explain/explaining.h"

namespace moonscope::test {
namespace {

using Entries = std::map<std::string, std::string>;

// Read directly, because Text fills a translation's gaps with English.
Entries entriesOf(std::string_view language) {
  Entries entries;
  for (const auto& file : std::filesystem::directory_iterator(sourceAssets() / "text" / language)) {
    for (const auto& entry : nlohmann::json::parse(readFile(file.path())).get<Entries>()) {
      entries[file.path().stem().string() + "." + entry.first] = entry.second;
    }
  }
  return entries;
}

std::set<std::string> placeholdersIn(const std::string& pattern) {
  std::set<std::string> names;
  for (std::size_t open = pattern.find('{'); open != std::string::npos;
       open = pattern.find('{', open + 2)) {
    if (pattern[open + 1] == '{') continue;
    names.insert(pattern.substr(open + 1, pattern.find_first_of(":}", open) - open - 1));
  }
  return names;
}

// String literals that begin with the name of a text file and a dot.
std::set<std::string> keysInSource() {
  std::string source;
  for (const char* folder : {"core", "app"}) {
    for (const auto& file :
         std::filesystem::recursive_directory_iterator(sourceFolder() / folder)) {
      const std::filesystem::path extension = file.path().extension();
      if (extension == ".cpp" || extension == ".h") source += readFile(file.path());
    }
  }
  std::string code;
  std::istringstream lines{source};
  for (std::string line; std::getline(lines, line);) code += line.substr(0, line.find("// "));

  std::set<std::string> keys;
  for (const auto& file : std::filesystem::directory_iterator(sourceAssets() / "text/en")) {
    const std::string opening = '"' + file.path().stem().string() + '.';
    for (std::size_t at = code.find(opening); at != std::string::npos;
         at = code.find(opening, at + 1)) {
      keys.insert(code.substr(at + 1, code.find('"', at + 1) - at - 1));
    }
  }
  return keys;
}

std::vector<std::size_t> indentsOf(const std::string& outline) {
  std::vector<std::size_t> indents;
  std::istringstream lines{outline};
  for (std::string line; std::getline(lines, line);) indents.push_back(line.find_first_not_of(' '));
  return indents;
}

TEST(Text, ChineseHasEveryEntryWithTheSamePlaceholders) {
  const Entries translated = entriesOf("zh");
  for (const auto& [key, pattern] : entriesOf("en")) {
    if (key.ends_with(".one")) continue;
    const auto translation = translated.find(key);
    if (translation == translated.end()) {
      ADD_FAILURE() << key << " has no translation";
      continue;
    }
    EXPECT_EQ(placeholdersIn(translation->second), placeholdersIn(pattern)) << key;
    if (key.starts_with("outline.")) {
      EXPECT_EQ(indentsOf(translation->second), indentsOf(pattern)) << key;
    }
  }
}

TEST(Text, EveryBacktickHasItsPartner) {
  for (const char* language : {"en", "zh"}) {
    for (const auto& [key, pattern] : entriesOf(language))
      EXPECT_EQ(std::ranges::count(pattern, '`') % 2, 0) << language << ' ' << key;
  }
}

TEST(Text, ATermIsFoundAsAWholeWordAndAtItsLongest) {
  const auto nameAt = [](std::string_view sentence, std::size_t offset, const Text& text) {
    return termAt(sentence, offset, text).value_or(Term{}).name;
  };
  EXPECT_EQ(nameAt("8 nodes", 6, english()), "Node");
  EXPECT_EQ(nameAt("8 nodes", 1, english()), "");
  EXPECT_EQ(nameAt("anode", 2, english()), "");
  EXPECT_EQ(nameAt("the hash part", 5, english()), "Hash part");
  EXPECT_EQ(nameAt("stack slot 3", 7, english()), "Stack slot");
  EXPECT_EQ(nameAt("2 adopted", 4, english()), "Adopted");
  EXPECT_EQ(nameAt("它的主位置是", 9, chinese()), "主位置");
}

TEST(Text, ChineseHasNoEntryThatEnglishHasDropped) {
  const Entries original = entriesOf("en");
  for (const auto& entry : entriesOf("zh"))
    EXPECT_TRUE(original.contains(entry.first)) << entry.first;
}

TEST(Text, EveryKeyInTheSourceIsInEnglish) {
  const Entries entries = entriesOf("en");
  const std::set<std::string> keys = keysInSource();
  ASSERT_THAT(keys, Contains("narration.relocate"));
  for (const std::string& key : keys) {
    if (key.ends_with(".json") || key.ends_with(".html")) continue;  // a file's name
    // Some keys are completed at run time.
    const bool partial =
        key.ends_with('.') || key.ends_with('_') || key.find('{') != std::string::npos;
    const std::string stem = key.substr(0, key.find('{'));
    const auto nearest = entries.lower_bound(stem);
    const bool found = nearest != entries.end() &&
                       (partial ? nearest->first.starts_with(stem) : nearest->first == key);
    EXPECT_TRUE(found) << key;
  }
}

TEST(Text, CountsTakeTheSingularOnlyWhereTheLanguageHasOne) {
  EXPECT_EQ(english().counted("words.nodes", 1), "1 node");
  EXPECT_EQ(english().counted("words.nodes", 0), "0 nodes");
  EXPECT_EQ(chinese().counted("words.nodes", 1), "1 个节点");
}

TEST(Text, ADamagedFileIsNamed) {
  const TemporaryFolder assets;
  writeFile(assets / "text/en/words.json", "{\"slots\": ");
  const Result<Text> text = Text::load(assets.path(), Language::English);
  ASSERT_FALSE(text);
  EXPECT_THAT(text.failure().message, HasSubstr("words.json"));
}

TEST(Text, TheFirstLocaleVariableThatIsSetChoosesTheLanguage) {
  setenv("LC_ALL", "", 1);
  unsetenv("LC_MESSAGES");
  setenv("LANG", "zh_CN.UTF-8", 1);
  EXPECT_EQ(languageOfLocale(localeName()), Language::Chinese);
  setenv("LC_ALL", "C.UTF-8", 1);
  EXPECT_EQ(languageOfLocale(localeName()), Language::English);
}

}  // namespace
}  // namespace moonscope::test
