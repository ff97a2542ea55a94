// The small phrases that sentences are made of, for one trace in one language.
#pragma once

#include <fmt/args.h>

#include <concepts>
#include <initializer_list>
#include <string>
#include <vector>

#include "core/text/text.h"
#include "core/trace/event_reader.h"

namespace moonscope {

// What fills one placeholder of a pattern.
struct Fact {
  Fact(const char* placeholder, std::string words) : name(placeholder), value(std::move(words)) {}
  Fact(const char* placeholder, std::integral auto number)
      : name(placeholder), value(std::to_string(number)) {}
  template <class Tag>
  Fact(const char* placeholder, Index<Tag> index) : Fact(placeholder, index.value) {}

  const char* name;
  std::string value;
};
using Facts = std::initializer_list<Fact>;

// Its patterns may use any fact that it has been told, and always {version}.
class Words {
 public:
  Words(const Trace& trace, const Text& text);

  const Trace& trace() const { return trace_; }
  const Text& text() const { return text_; }
  LuaVersion version() const { return trace_.info.version; }
  const Rules& rules() const { return rules_; }

  // A name can be given once only.
  void know(Facts facts);
  std::string operator()(std::string_view key) const;
  // With these facts alone.
  std::string operator()(std::string_view key, Facts facts) const;
  void append(std::string& sentences, std::string_view key) const;
  void appendSentence(std::string& sentences, const std::string& sentence) const;

  std::string of(Value value) const;
  std::string code(std::string_view source) const { return text_.code(source); }
  std::string count(std::string_view key, std::uint64_t number) const;
  std::string slots(std::uint64_t number) const { return count("words.slots", number); }
  std::string nodes(std::uint64_t number) const { return count("words.nodes", number); }
  std::string keys(std::uint64_t number) const { return count("words.keys", number); }
  std::string sizes(std::uint32_t arraySize, std::uint32_t nodeCount) const;
  std::uint64_t bytes(const TableShape& shape) const { return trace().bytesOf(shape); }
  std::string place(Place place) const;
  // "line 3", with the file's name outside the script.
  std::string line(const Site& where) const;
  std::string line(SiteId site) const { return line(trace_.site(site)); }
  std::string list(const std::vector<std::string>& items) const;
  // The first few, and how many more.
  std::string shortList(std::vector<std::string> items, std::size_t most = 4) const;

 private:
  const Trace& trace_;
  const Text& text_;
  Rules rules_;
  fmt::dynamic_format_arg_store<fmt::format_context> known_;
};

// A site's function, where Lua is putting a call's extra arguments into a table.
inline constexpr std::string_view varargPacker = "...";

// The operation as Lua: t[104] = "new".
std::string statementOf(const EventReader& events, const OperationSpan& operation);

// What an operation of the kind Metamethod asks for.
Metamethod metamethodOf(const EventReader& events, const OperationSpan& operation);
// "+" for __add. Empty for a metamethod that is no operator.
std::string_view symbolOf(Metamethod metamethod);

}  // namespace moonscope
