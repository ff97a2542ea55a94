#include "core/explain/literal.h"

#include <fmt/core.h>

#include <utf8cpp/utf8.h>
#include <algorithm>
#include <cmath>

namespace moonscope {
namespace {

constexpr int longestPath = 3;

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
      return fmt::format("\\{:03}", convert<std::uint8_t>(byte));
  }
}

// One piece a character; a byte that is part of none is a piece of its own.
std::vector<std::string> piecesOf(std::string_view bytes) {
  std::vector<std::string> pieces;
  for (const char* at = bytes.begin(); at != bytes.end();) {
    for (const char* validEnd = utf8::find_invalid(at, bytes.end()); at != validEnd;) {
      const char* start = at;
      const bool printable = utf8::next(at, validEnd) >= 0xA0;
      std::string& piece = pieces.emplace_back();
      for (; start != at; ++start) piece += printable ? std::string{*start} : escaped(*start);
    }
    if (at != bytes.end()) pieces.push_back(escaped(*at++));
  }
  return pieces;
}

std::string stringLiteral(std::string_view bytes, std::size_t longest) {
  // Both ends are kept, because long keys often differ only at one. Four bytes cover a character.
  const std::size_t reach = std::min(bytes.size(), longest) * 4 + 8;
  std::vector<std::string> pieces = bytes.size() <= 2 * reach
                                        ? piecesOf(bytes)
                                        : piecesOf(fmt::format("{}{}", bytes.substr(0, reach),
                                                               bytes.substr(bytes.size() - reach)));
  if (pieces.size() > longest) {
    const std::size_t tail = longest / 3;
    const std::size_t head = std::max(longest - tail, std::size_t{1}) - 1;
    pieces[head] = "…";
    pieces.erase(pieces.begin() + head + 1, pieces.end() - tail);
  }
  std::string quoted = "\"";
  for (const std::string& piece : pieces) quoted += piece;
  return quoted + '"';
}

bool isIdentifier(std::string_view name) {
  constexpr std::string_view reserved =
      " and break do else elseif end false for function goto if in local nil not or repeat return"
      " then true until while ";
  const auto isWordByte = [](char byte) {
    return byte == '_' || (byte >= '0' && byte <= '9') ||
           ((byte | 32) >= 'a' && (byte | 32) <= 'z');
  };
  return !name.empty() && name.size() <= 40 && name.front() > '9' &&
         std::all_of(name.begin(), name.end(), isWordByte) &&
         reserved.find(fmt::format(" {} ", name)) == std::string_view::npos;
}

std::string numbered(TableId table) { return fmt::format("table#{}", table.value); }

std::string pathTo(const Trace& trace, TableId table, int depth) {
  const TableInfo& info = trace.table(table);
  // A table as the key could lead back here.
  const bool byHolder = info.holder && !info.holderKey.is(Kind::Table) && depth < longestPath &&
                        !trace.table(info.holder).library;
  if (info.name && (info.scope != Scope::Parameter || !byHolder)) {
    const std::string_view name = trace.strings[info.name];
    if (isIdentifier(name) || info.scope == Scope::Library) return displayable(name);
    return "_G" + subscript(trace, Value::string(info.name));
  }
  if (byHolder) return pathTo(trace, info.holder, depth + 1) + subscript(trace, info.holderKey);
  return numbered(table);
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
      return stringLiteral(trace.strings[value.asString()], longest);
    case Kind::Table:
      return tableName(trace, value.asTable());
    case Kind::LuaFunction:
    case Kind::CFunction:
      return fmt::format("function#{}", value.bits());
    case Kind::Userdata:
    case Kind::LightUserdata:
      return fmt::format("userdata#{}", value.bits());
    case Kind::Thread:
      return fmt::format("thread#{}", value.bits());
    default:
      return "nil";
  }
}

std::string literalIn(const Trace& trace, std::string_view entry, Value value,
                      std::size_t longest) {
  const std::string words = literal(trace, value, longest);
  return value.is(Kind::Table) && words == entry ? numbered(value.asTable()) : words;
}

std::string tableName(const Trace& trace, TableId table) { return pathTo(trace, table, 0); }

std::string subscript(const Trace& trace, Value key) {
  if (key.is(Kind::String) && isIdentifier(trace.strings[key.asString()])) {
    return fmt::format(".{}", trace.strings[key.asString()]);
  }
  return fmt::format("[{}]", literal(trace, key));
}

std::string indexing(const Trace& trace, TableId table, Value key) {
  return tableName(trace, table) + subscript(trace, key);
}

std::string displayable(std::string_view bytes) {
  std::string text;
  // The space ends a character that is cut short, which utfcpp would otherwise refuse.
  const std::string ended = fmt::format("{} ", bytes);
  utf8::replace_invalid(ended.begin(), ended.end(), std::back_inserter(text));
  text.pop_back();
  return text;
}

}  // namespace moonscope
