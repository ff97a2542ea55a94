#include "core/text/literal.h"

#include <fmt/core.h>

#include <utf8.h>
#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

#include "core/model/standard_functions.h"
#include "core/text/characters.h"
#include "core/text/lua_tokens.h"
#include "core/text/prose.h"

namespace moonscope {
namespace {

std::string floatLiteral(double number) {
  if (std::isnan(number)) return "0/0";
  if (std::isinf(number)) return number > 0 ? "math.huge" : "-math.huge";
  std::string digits = fmt::format("{}", number);
  if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
  return digits;
}

std::string escaped(char byte) {
  switch (byte) {
    case '\n':
      return "\\n";
    case '\r':
      return "\\r";
    case '\t':
      return "\\t";
    case '"':
    case '\\':
      return {'\\', byte};
    default:
      if (byte >= ' ' && byte <= '~') return {byte};
      return decimalEscape(byte);
  }
}

// One piece a character; a byte that is part of none is a piece of its own.
std::vector<std::string> piecesOf(std::string_view bytes) {
  std::vector<std::string> pieces;
  for (auto at = bytes.begin(); at != bytes.end();) {
    for (const auto validEnd = utf8::find_invalid(at, bytes.end()); at != validEnd;) {
      auto start = at;
      const char32_t code = utf8::next(at, validEnd);
      const bool printable = code >= 0xA0 && code != U'\uFDD0' && code != U'\uFDD1';
      std::string& piece = pieces.emplace_back();
      for (; start != at; ++start) piece += printable ? std::string{*start} : escaped(*start);
    }
    if (at != bytes.end()) pieces.push_back(escaped(*at++));
  }
  return pieces;
}

bool continuesCharacter(char byte) { return (convert<std::uint8_t>(byte) & 0xC0U) == 0x80; }

template <class Iterator>
std::size_t sharedCharacters(Iterator begin, Iterator end, Iterator other, Iterator otherEnd) {
  const Iterator difference = std::mismatch(begin, end, other, otherEnd).first;
  return convert<std::size_t>(std::count_if(begin, difference, std::not_fn(continuesCharacter)));
}

// Where a string first differs from those that have the same two ends. Such families are made in
// a loop, so the strings made just before and after it are enough to look at.
std::optional<std::size_t> telltaleOf(const StringPool& strings, StringId id, std::size_t head,
                                      std::size_t tail) {
  constexpr std::uint32_t neighbours = 8;
  constexpr std::size_t mostBytesCompared = 1024;
  const std::string_view own = strings[id];
  if (own.size() > mostBytesCompared) return std::nullopt;
  std::optional<std::size_t> first;
  const std::uint32_t end = std::min(id.value + neighbours + 1, strings.size());
  for (std::uint32_t near = id.value - std::min(id.value, neighbours); near < end; ++near) {
    const std::string_view other = strings[StringId{near}];
    if (other == own ||
        sharedCharacters(own.rbegin(), own.rend(), other.rbegin(), other.rend()) < tail) {
      continue;
    }
    const std::size_t shared = sharedCharacters(own.begin(), own.end(), other.begin(), other.end());
    if (shared >= head) first = std::min(first.value_or(shared), shared);
  }
  return first;
}

// `longest` pieces from a little before the character at `position`.
std::vector<std::string> piecesAround(std::string_view bytes, std::size_t position,
                                      std::size_t longest) {
  const std::vector<std::string> all = piecesOf(bytes);
  const std::size_t first =
      std::min(position - std::min(position, (longest + 1) / 3), all.size() - longest);
  std::vector<std::string> pieces(all.begin() + first, all.begin() + first + longest);
  if (first > 0) pieces.front() = "…";
  if (first + longest < all.size()) pieces.back() = "…";
  return pieces;
}

std::string stringLiteral(const StringPool& strings, StringId id, std::size_t longest) {
  const std::string_view bytes = strings[id];
  // Both ends are kept, because long keys often differ only at one. Four bytes cover a character.
  const std::size_t reach = std::min(bytes.size(), longest) * 4 + 8;
  std::vector<std::string> pieces = bytes.size() <= 2 * reach
                                        ? piecesOf(bytes)
                                        : piecesOf(fmt::format("{}{}", bytes.substr(0, reach),
                                                               bytes.substr(bytes.size() - reach)));
  if (pieces.size() > longest) {
    const std::size_t tail = longest / 3;
    const std::size_t head = std::max(longest - tail, std::size_t{1}) - 1;
    const auto telltale = longest > 3 ? telltaleOf(strings, id, head, tail) : std::nullopt;
    if (telltale) {
      pieces = piecesAround(bytes, *telltale, longest);
    } else {
      pieces[head] = "…";
      pieces.erase(pieces.begin() + head + 1, pieces.end() - tail);
    }
  }
  std::string quoted = "\"";
  for (const std::string& piece : pieces) quoted += piece;
  return quoted + '"';
}

bool isIdentifier(std::string_view name) {
  return !name.empty() && name.front() > '9' && std::all_of(name.begin(), name.end(), isNameByte) &&
         !isKeyword(name);
}

bool isField(std::string_view key) { return key.size() <= 40 && isIdentifier(key); }

// Two such keys can read alike.
bool mayBeShortened(const Trace& trace, Value key) {
  if (!key.is(Kind::String)) return false;
  const std::string_view bytes = trace.strings[key.asString()];
  return bytes.size() > usualLiteralLength && !isField(bytes);
}

bool needsNumber(const Trace& trace, TableId table) {
  const TableInfo& info = trace.table(table);
  const Naming naming = trace.names[table];
  if (naming.by == NamedBy::Number || naming.shared) return true;
  if (naming.by == NamedBy::Metatable) return false;
  if (naming.by == NamedBy::Entry) return mayBeShortened(trace, info.holderKey);
  return !isIdentifier(trace.strings[info.name]) && mayBeShortened(trace, Value::string(info.name));
}

// With a number, these would be the names of other objects.
bool isWordForObjects(std::string_view name) {
  return name == "builtin" || name == "fn" || name == "thread" || name == "userdata" ||
         name == "upvalue";
}

std::string numberedBuiltin(Value function) { return fmt::format("builtin#{}", function.bits()); }

std::string nameByField(const Trace& trace, Value function) {
  const FunctionNamedBy by = trace.names.ofFunction(function.bits());
  if (by == FunctionNamedBy::Number) return numberedBuiltin(function);
  const FunctionField& field = trace.functionFields.at(function.bits());
  const std::string_view key = trace.strings[field.key];
  if (!isField(key)) return numberedBuiltin(function);
  if (by == FunctionNamedBy::Key) return std::string{key};
  if (by == FunctionNamedBy::Method) {
    const Value type = trace.table(trace.table(field.holder).holder).holderKey;
    const std::string_view typeName = trace.strings[type.asString()];
    // The library's own methods go by "file".
    if (isField(typeName) && typeName != "file") return fmt::format("{}:{}", typeName, key);
  }
  return indexing(trace, field.holder, Value::string(field.key));
}

std::string userdataName(const Trace& trace, Value userdata) {
  const std::optional<std::string_view> file = standardFileOf(userdata);
  if (file && !trace.names.shadow(*file)) return std::string{*file};
  return fmt::format("userdata#{}", userdata.bits());
}

std::string builtinName(const Trace& trace, Value function) {
  const std::optional<std::string_view> name = standardNameOf(function);
  if (!name) return nameByField(trace, function);
  return fmt::format("{}{}", trace.names.shadow(*name) ? "builtin " : "", *name);
}

}  // namespace

std::string literal(const Trace& trace, Value value, std::size_t longest) {
  switch (value.kind()) {
    case Kind::Boolean:
      return value.asBoolean() ? "true" : "false";
    case Kind::Integer:
      return std::to_string(value.asInteger());
    case Kind::Float:
      return floatLiteral(value.asFloat());
    case Kind::String:
      return stringLiteral(trace.strings, value.asString(), longest);
    case Kind::Table:
      return tableName(trace, value.asTable());
    case Kind::LuaFunction:
      return fmt::format("function#{}", value.bits());
    case Kind::CFunction:
      return builtinName(trace, value);
    case Kind::Userdata:
      return userdataName(trace, value);
    case Kind::LightUserdata:
      return fmt::format("light#{}", value.bits());
    case Kind::Thread:
      return fmt::format("thread#{}", value.bits());
    case Kind::Upvalue:
      return fmt::format("upvalue#{}", value.bits());
    default:
      return "nil";
  }
}

std::string_view typeNameOf(Value value) {
  static constexpr auto byKind = std::to_array<std::string_view>(
      {"nil", "boolean", "number", "number", "string", "table", "function", "function", "userdata",
       "userdata", "thread", "nil"});
  return byKind.at(ordinal(value.kind()));
}

std::string literalIn(const Trace& trace, std::string_view entry, Value value,
                      std::size_t longest) {
  const std::string words = literal(trace, value, longest);
  if (value.is(Kind::CFunction) && words == entry && !standardNameOf(value))
    return numberedBuiltin(value);
  return value.is(Kind::Table) && words == entry ? "{…}" : words;
}

std::string stemOfName(const Trace& trace, TableId table) {
  const TableInfo& info = trace.table(table);
  const Naming naming = trace.names[table];
  if (naming.by == NamedBy::Entry) return indexing(trace, info.holder, info.holderKey);
  if (naming.by == NamedBy::Number) return "table";
  if (naming.by == NamedBy::Metatable) return "metatable";
  const std::string_view name = trace.strings[info.name];
  if (naming.shared && isWordForObjects(name)) return "table";
  if (isIdentifier(name) || info.scope == Scope::Library) return displayable(name);
  return "_G" + subscript(trace, Value::string(info.name));
}

std::string tableName(const Trace& trace, TableId table) {
  const std::string stem = stemOfName(trace, table);
  return needsNumber(trace, table) ? fmt::format("{}#{}", stem, table.value) : stem;
}

std::string creationOf(const Trace& trace, TableId table, std::string_view constructor) {
  const NamedBy by = trace.names[table].by;
  const bool isAssigned = by == NamedBy::Entry ||
                          (by == NamedBy::Variable && trace.table(table).scope != Scope::Parameter);
  return isAssigned ? fmt::format("{} = {}", tableName(trace, table), constructor)
                    : std::string{constructor};
}

std::string subscript(const Trace& trace, Value key) {
  if (key.is(Kind::String) && isField(trace.strings[key.asString()])) {
    return fmt::format(".{}", trace.strings[key.asString()]);
  }
  return fmt::format("[{}]", literal(trace, key));
}

std::string indexing(const Trace& trace, TableId table, Value key) {
  return tableName(trace, table) + subscript(trace, key);
}

std::string decimalEscape(char byte) { return fmt::format("\\{:03}", convert<std::uint8_t>(byte)); }

std::string displayable(std::string_view bytes) {
  std::string text;
  // The space ends a character that is cut short, which utfcpp would otherwise refuse.
  const std::string ended = fmt::format("{} ", bytes);
  utf8::replace_invalid(ended.begin(), ended.end(), std::back_inserter(text));
  text.pop_back();
  for (const std::string_view mark : {codeBegins, codeEnds}) {
    for (std::size_t at = 0; (at = text.find(mark, at)) != text.npos;)
      text.replace(at, mark.size(), "\uFFFD");
  }
  return text;
}

}  // namespace moonscope
