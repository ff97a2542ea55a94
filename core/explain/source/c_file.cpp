#include "core/explain/source/c_file.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/numeric.h"

namespace moonscope {
namespace {

// Sorted.
constexpr auto cKeywords = std::to_array<std::string_view>(
    {"auto",  "break",    "case",   "char",     "const",  "continue", "default",
     "do",    "double",   "else",   "enum",     "extern", "float",    "for",
     "goto",  "if",       "inline", "int",      "long",   "register", "return",
     "short", "signed",   "sizeof", "static",   "struct", "switch",   "typedef",
     "union", "unsigned", "void",   "volatile", "while"});

bool isCDigit(char letter) { return letter >= '0' && letter <= '9'; }
bool isCWordLetter(char letter) {
  return isCDigit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
         (letter >= 'A' && letter <= 'Z');
}

// Removes and gives what comes before the first separator.
std::string_view cutAt(std::string_view& rest, char separator) {
  const std::string_view part = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(part.size() + 1, rest.size()));
  return part;
}

std::string printableLine(std::string_view bytes) {
  constexpr std::size_t tabStop = 8;
  std::string line;
  line.reserve(bytes.size());
  for (const char byte : bytes) {
    if (byte == '\t') {
      line.append(tabStop - line.size() % tabStop, ' ');
    } else if (byte != '\r') {
      line += byte >= ' ' && byte <= '~' ? byte : '?';
    }
  }
  return line;
}

}  // namespace

// Reads the file once. It knows as much of C as Lua's regular style needs.
class CFile::Indexer {
 public:
  explicit Indexer(CFile& file) : file_(file) {}

  void read(std::uint32_t number) {
    number_ = number;
    line_ = file_.line(number);
    for (std::size_t at = 0; at < line_.size();) at = scan(at);
    if (!inDirective_ || line_.ends_with('\\')) return;
    if (!macro_.name.empty()) {
      macro_.lines.last = number_;
      if (macro_.name == "CommonHeader") {
        file_.regions_.push_back({CRegionKind::CommonHeader, macro_.lines});
      }
      file_.definitions_.push_back(macro_);
    }
    macro_ = {};
    inDirective_ = false;
  }

 private:
  // At the outermost level, up to its semicolon or the end of its body.
  struct Declaration {
    std::uint32_t first = 0;
    std::string_view lastName, name, tag, previousWord;
    int parentheses = 0;
    bool isTypedef = false, isStatic = false, hasBody = false, isFunction = false;
  };

  std::size_t scan(std::size_t at) {
    const char letter = line_[at];
    if (inComment_ || (letter == '/' && line_.substr(at).starts_with("/*"))) {
      const std::size_t end = line_.find("*/", inComment_ ? at : at + 2);
      inComment_ = end == std::string_view::npos;
      return add(at, inComment_ ? line_.size() : end + 2, CTokenKind::Comment);
    }
    if (letter == ' ') return at + 1;
    if (letter == '"' || letter == '\'') {
      std::size_t end = at + 1;
      while (end < line_.size() && line_[end] != letter) end += line_[end] == '\\' ? 2 : 1;
      return add(at, std::min(end + 1, line_.size()), CTokenKind::String);
    }
    if (letter == '#' && !inDirective_) {
      const std::size_t end = endOfWord(std::min(line_.find_first_not_of("# ", at), line_.size()));
      inDirective_ = true;
      if (line_.substr(0, end).ends_with("define")) macro_ = {&file_, {}, {number_}, isHeader()};
      return add(at, end, CTokenKind::Preprocessor);
    }
    if (isCDigit(letter)) return add(at, endOfWord(at), CTokenKind::Number);
    if (isCWordLetter(letter)) return scanWord(at);
    if (!inDirective_) punctuate(letter, at);
    return at + 1;
  }

  std::size_t endOfWord(std::size_t at) const {
    while (at < line_.size() && isCWordLetter(line_[at])) ++at;
    return at;
  }

  std::size_t add(std::size_t start, std::size_t end, CTokenKind kind) {
    file_.tokens_.push_back(
        {convert<std::uint32_t>(start), convert<std::uint32_t>(end - start), kind});
    return end;
  }

  std::size_t scanWord(std::size_t at) {
    const std::string_view word = line_.substr(at, endOfWord(at) - at);
    const CTokenKind kind =
        std::ranges::binary_search(cKeywords, word) ? CTokenKind::Keyword : CTokenKind::Name;
    if (!inDirective_) {
      noteWord(word, kind);
    } else if (macro_.file != nullptr && macro_.name.empty()) {
      macro_.name = word;
    }
    return add(at, at + word.size(), kind);
  }

  void noteWord(std::string_view word, CTokenKind kind) {
    if (word == "union") unionAt_ = number_;
    // A closure's header begins with the common one.
    if (word == "CommonHeader" || word == "ClosureHeader") {
      file_.regions_.push_back({CRegionKind::CommonHeader, {number_, number_}});
    }
    if (!braces_.empty()) return;
    if (open_.first == 0) open_.first = number_;
    open_.isTypedef |= word == "typedef";
    open_.isStatic |= word == "static" || word == "l_sinline";
    const std::string_view before = std::exchange(open_.previousWord, word);
    if (kind != CTokenKind::Name) return;
    if (open_.parentheses == 0 && (before == "struct" || before == "union" || before == "enum") &&
        !open_.hasBody) {
      open_.tag = word;
    }
    if (open_.parentheses == 0) open_.lastName = word;
  }

  void punctuate(char letter, std::size_t column) {
    if (letter == '{') {
      open_.hasBody = true;
      braces_.push_back(unionAt_);
    } else if (letter == '}' && !braces_.empty()) {
      if (braces_.back() > 0) {
        file_.regions_.push_back({CRegionKind::Union, {braces_.back(), number_}});
      }
      // The branches of an #if can each open the same block.
      braces_.resize(column == 0 ? 0 : braces_.size() - 1);
      if (braces_.empty() && open_.isFunction) finish();
    } else if (!braces_.empty()) {
      // Nothing in a body is defined for others.
    } else if (letter == '(') {
      // int (name) (void)
      if (open_.isFunction && open_.parentheses == 0) open_.lastName = open_.previousWord;
      ++open_.parentheses;
    } else if (letter == ')' && open_.parentheses > 0) {
      --open_.parentheses;
      open_.isFunction = open_.name.empty();
    } else if ((letter == '=' || letter == '[') && open_.parentheses == 0 && open_.name.empty()) {
      open_.name = open_.lastName;
    } else if (letter == ';') {
      finish();
    }
    unionAt_ = 0;
  }

  void finish() {
    const Declaration done = std::exchange(open_, {});
    if (!done.hasBody && !done.isTypedef) return;
    const std::string_view name = done.name.empty() ? done.lastName : done.name;
    const bool shared = isHeader() || (done.isFunction && !done.isStatic);
    const CLines lines{done.first, number_};
    file_.definitions_.push_back({&file_, name, lines, shared, done.hasBody ? "" : done.tag});
  }

  bool isHeader() const { return file_.name_.ends_with(".h"); }

  CFile& file_;
  std::string_view line_;
  std::uint32_t number_ = 0;
  bool inComment_ = false;
  bool inDirective_ = false;
  CDefinition macro_;
  Declaration open_;
  std::uint32_t unionAt_ = 0;          // the line of a "union" that no punctuation has followed
  std::vector<std::uint32_t> braces_;  // for each that is open, its union's line or 0
};

CFile::CFile(std::string name, std::string_view text) : name_(std::move(name)) {
  while (!text.empty()) lines_.push_back(printableLine(cutAt(text, '\n')));
  Indexer indexer{*this};
  for (std::uint32_t number = 1; number <= lineCount(); ++number) {
    firstTokens_.push_back(tokens_.size());
    indexer.read(number);
  }
  firstTokens_.push_back(tokens_.size());
}

std::uint32_t CFile::lineCount() const { return convert<std::uint32_t>(lines_.size()); }

std::span<const CToken> CFile::tokens(std::uint32_t line) const {
  const std::size_t first = firstTokens_.at(line - 1);
  return std::span{tokens_}.subspan(first, firstTokens_.at(line) - first);
}

std::string_view CFile::textOf(std::uint32_t line, const CToken& token) const {
  return std::string_view{this->line(line)}.substr(token.column, token.length);
}

bool CFile::hasWords(std::uint32_t line, std::string_view words) const {
  const std::span<const CToken> all = tokens(line);
  auto token = all.begin();
  while (!words.empty()) {
    const std::string_view word = cutAt(words, ' ');
    if (word.empty()) continue;
    token = std::find_if(token, all.end(),
                         [&](const CToken& each) { return textOf(line, each) == word; });
    if (token == all.end()) return false;
    ++token;
  }
  return true;
}

std::optional<std::uint32_t> CFile::follow(const CDefinition& within, std::string_view path) const {
  std::uint32_t line = within.lines.first;
  while (!path.empty()) {
    const std::string_view words = cutAt(path, '/');
    do {
      if (++line > within.lines.last) return std::nullopt;
    } while (!hasWords(line, words));
  }
  return line;
}

}  // namespace moonscope
