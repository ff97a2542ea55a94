// One file of Lua's C source: its lines, their tokens, and what it defines.
// Lines count from 1. They are printable ASCII with tabs expanded, so a byte is a column.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace moonscope {

enum class CTokenKind : std::uint8_t { Keyword, Comment, String, Number, Preprocessor, Name };

// Within one line. Spaces and punctuation lie between tokens.
struct CToken {
  std::uint32_t column = 0;  // from 0
  std::uint32_t length = 0;
  CTokenKind kind = CTokenKind::Name;
};

// Both ends are included.
struct CLines {
  bool has(std::uint32_t line) const { return first <= line && line <= last; }

  std::uint32_t first = 0;
  std::uint32_t last = 0;
};

enum class CRegionKind : std::uint8_t { Union, CommonHeader };

// Unions can nest, and a header can lie in one.
struct CRegion {
  CRegionKind kind = CRegionKind::Union;
  CLines lines;
};

class CFile;

// Of a function, a macro, a type or a constant.
struct CDefinition {
  const CFile* file = nullptr;
  std::string_view name;
  CLines lines;
  bool shared = false;   // other files can use it
  std::string_view tag;  // of the struct or union that it only gives a name to
};

class CFile {
 public:
  CFile(std::string name, std::string_view text);
  CFile(const CFile&) = delete;
  CFile& operator=(const CFile&) = delete;

  const std::string& name() const { return name_; }  // "ltable.c"
  std::uint32_t lineCount() const;
  const std::string& line(std::uint32_t number) const { return lines_.at(number - 1); }
  std::span<const CToken> tokens(std::uint32_t line) const;
  std::string_view textOf(std::uint32_t line, const CToken& token) const;

  // In the order of the file.
  const std::vector<CDefinition>& definitions() const { return definitions_; }
  const std::vector<CRegion>& regions() const { return regions_; }

  // A path such as "for / if key" leads to the first line after the definition's first that has
  // the word "for", and on to the next with "if" and then "key". Comments do not count.
  std::optional<std::uint32_t> follow(const CDefinition& within, std::string_view path) const;

 private:
  class Indexer;

  bool hasWords(std::uint32_t line, std::string_view words) const;

  std::string name_;
  std::vector<std::string> lines_;
  std::vector<CToken> tokens_;
  std::vector<std::size_t> firstTokens_;  // of each line, and then their count
  std::vector<CDefinition> definitions_;
  std::vector<CRegion> regions_;
};

}  // namespace moonscope
