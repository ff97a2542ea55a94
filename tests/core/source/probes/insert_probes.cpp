// insert_probes VERSION FROM TO copies a Lua's source, with a probe on each line that a step can
// show.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

#include "core/explain/source/source_view.h"

namespace moonscope {
namespace {

struct Probe {
  std::map<std::string_view, Quantity> watches;
  bool early = false;  // shown as the line begins
};

std::string readingOf(std::string_view name, Quantity quantity, LuaVersion version) {
  using enum Quantity;
  if (quantity == Bins) {
    return fmt::format("probe_counts({}, {} + 1)", name,
                       version <= LuaVersion::Lua52 ? "MAXBITS" : "MAXABITS");
  }
  if (quantity == OldNode) {
    return fmt::format("probe_old_node({}, {})", name,
                       version <= LuaVersion::Lua53 ? "nold" : "ot->node");
  }
  constexpr std::array pointers{Null, Node, Free, Other, LastFree, Cell};
  if (std::ranges::count(pointers, quantity) > 0) return fmt::format("probe_pointer({})", name);
  // The one TValue that is not reached through a pointer.
  const bool whole = name == "k" && quantity == Key;
  return whole ? "_Generic(k, TValue: probe_value(&k), default: probe_number(*(long long*)&k))"
               : fmt::format("PROBE_READ({})", name);
}

std::string expressionFor(const Probe& probe, const std::string& place, LuaVersion version) {
  std::string code = fmt::format("(probe_begin(\"{}\"), ", place);
  for (const auto& [name, quantity] : probe.watches) {
    if (quantity == Quantity::Table) code += fmt::format("PROBE_OWNER({}), ", name);
  }
  for (const auto& [name, quantity] : probe.watches) {
    code += fmt::format("probe_name(\"{}\"), {}, ", name, readingOf(name, quantity, version));
  }
  return code + "probe_end())";
}

std::size_t closingOf(const std::string& text, std::size_t opening) {
  std::size_t at = opening;
  for (int depth = 1; depth > 0;) {
    at = text.find_first_of("()", at + 1);
    depth += text.at(at) == '(' ? 1 : -1;
  }
  return at;
}

// `text` is the file from the probed line on. A statement on that line is probed once it has run,
// and otherwise its condition, once it is tested.
void insertProbe(std::string& text, const std::string& probe, const Probe& kind) {
  std::size_t at = 0;
  const auto skipSpace = [&] { at = text.find_first_not_of(" {}", at); };
  const auto isAt = [&](std::string_view word) { return text.compare(at, word.size(), word) == 0; };
  skipSpace();
  if (isAt("case ") || isAt("default:")) at = text.find(':', at) + 1;
  if (isAt("else ")) at += 4;
  skipSpace();
  if (isAt("if ") || isAt("while ")) {
    const std::size_t opening = text.find('(', at);
    const std::size_t closing = closingOf(text, opening);
    const bool loops = isAt("while ");
    at = text.find_first_not_of(' ', closing + 1);
    if (loops || isAt("{") || isAt("\n") || isAt("/*")) {
      text.insert(closing, fmt::format("); {}; held; }})", probe));
      text.insert(opening + 1, "({ int held = !!(");
      return;
    }
  }
  const std::size_t end = text.find(';', at);
  const std::size_t lineEnd = text.find('\n', at);
  if (end > lineEnd && text[lineEnd - 1] == '\\') {
    // An operand in a macro that is one expression.
    text.insert(isAt("?") ? at + 1 : at, probe + ", ");
  } else if (kind.early || isAt("return")) {
    text.insert(end + 1, " }");
    text.insert(at, fmt::format("{{ {}; ", probe));
  } else if (isAt("Node ") || isAt("TString ") || isAt("lu_byte ") || isAt("int ") ||
             isAt("unsigned ")) {
    // A declaration keeps its scope.
    text.insert(end + 1, probe + ";");
  } else {
    text.insert(end + 1, fmt::format(" {}; }}", probe));
    text.insert(at, "{ ");
  }
}

using Probes = std::map<std::string, std::map<std::uint32_t, Probe>>;

Probes probesFor(CSource& source, LuaVersion version) {
  constexpr std::array shownEarly{Stop::RejectNil,   Stop::RejectNan, Stop::RejectUnknown,
                                  Stop::CallHandler, Stop::Free,      Stop::MoveSlot,
                                  Stop::MoveNode};
  Probes probes;
  for (const SourcePlace& place : sourcePlacesOf(version)) {
    // The tests report a place that is not found.
    const auto view = place.stop < Stop::TagAlone ? locate(source, place) : std::nullopt;
    if (!view) continue;
    Probe& probe = probes[view->file().name()][view->line.value_or(0)];
    probe.early = std::ranges::count(shownEarly, place.stop) > 0;
    for (const Watch& watch : place.watches) probe.watches[watch.name] = watch.quantity;
  }
  return probes;
}

void copyWithProbes(LuaVersion version, const std::filesystem::path& from,
                    const std::filesystem::path& to) {
  CSource source{from};
  Probes probes = probesFor(source, version);
  create_directories(to);
  for (const auto& entry : std::filesystem::directory_iterator{from}) {
    const CFile* file = source.file(entry.path().filename().string());
    if (file == nullptr) continue;
    std::string text;
    for (std::uint32_t line = file->lineCount(); line > 0; --line) {
      text.insert(0, file->line(line) + "\n");
      const auto probe = probes[file->name()].find(line);
      if (probe != probes[file->name()].end()) {
        const std::string place = fmt::format("{}:{}", file->name(), line);
        insertProbe(text, expressionFor(probe->second, place, version), probe->second);
      }
      // The collector hands a node on without its table.
      if (file->name() == "lgc.c" && file->line(line).starts_with("#include \"ltm.h\"")) {
        text.insert(0, "#undef gnode\n#define gnode(t, i) (probe_owner(t), &(t)->node[i])\n");
      }
    }
    // What is as it was is not compiled again.
    std::ostringstream old;
    old << std::ifstream{to / file->name()}.rdbuf();
    if (old.str() != text) std::ofstream{to / file->name()} << text;
  }
}

}  // namespace
}  // namespace moonscope

int main(int count, char** given) {
  const std::vector<std::string> arguments(given, given + count);
  const auto version = count == 4 ? moonscope::parseVersion(arguments[1]) : std::nullopt;
  if (!version) {
    std::cerr << "usage: insert_probes VERSION FROM TO\n";
    return 2;
  }
  moonscope::copyWithProbes(*version, arguments[2], arguments[3]);
}
