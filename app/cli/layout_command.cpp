#include <ostream>

#include "app/cli/commands.h"
#include "app/cli/grid.h"
#include "app/cli/selection.h"
#include "core/text/literal.h"
#include "core/trace/json/writer.h"
#include "core/trace/replay.h"

namespace moonscope::cli {
namespace {

struct Layout {
  const Trace& trace;
  std::string name;
  Step step;
  bool freed = false;  // right after `step`
  const TableState& table;
  std::uint64_t bytes = trace.bytesOf(table.shape());
};

std::string_view stateOf(const NodeState& node) {
  if (node.isLive()) return "live";
  if (node.dead) return "dead";
  return node.isFree() ? "free" : "cleared";
}

std::string asciiLiteral(std::string_view bytes) {
  std::string quoted = "\"";
  quoted.reserve(4 * bytes.size() + 2);
  for (const char byte : bytes) {
    const bool plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
    quoted += plain ? std::string{byte} : decimalEscape(byte);
  }
  quoted += '"';
  return quoted;
}

// Exact and plain ASCII, where `literal` is for reading. tests/data/tools/real-layout.lua writes
// the same from a stock interpreter.
std::string exactLiteral(const Trace& trace, Value value) {
  switch (value.kind()) {
    case Kind::String:
      return asciiLiteral(trace.strings[value.asString()]);
    case Kind::Float:
      return fmt::format("{:.17g}", value.asFloat());
    case Kind::Integer:
      return rulesFor(trace.info.version).hasIntegers()
                 ? std::to_string(value.asInteger())
                 : fmt::format("{:.17g}", convert<double>(value.asInteger()));
    case Kind::Boolean:
      return literal(trace, value);
    case Kind::Table:
      return "table";
    case Kind::Userdata:
    case Kind::LightUserdata:
      return "userdata";
    case Kind::Thread:
      return "thread";
    default:
      return "function";
  }
}

void writeIndex(json::Writer& out, NodeIndex node) { node ? out.number(node.value) : out.null(); }

void writeJsonParts(json::Writer& out, const Trace& trace, const Parts& parts) {
  const auto writeValue = [&](Value value) {
    value.isNil() ? out.null() : out.string(exactLiteral(trace, value));
  };
  out.key("array").beginArray();
  for (std::uint32_t slot = 0; slot < parts.array.size(); ++slot) {
    writeValue(parts.array[slot].value);
  }
  out.endArray();
  out.key("nodes").beginArray();
  for (std::uint32_t index = 0; index < parts.nodes.size(); ++index) {
    const NodeState& node = parts.nodes[index];
    out.beginObject();
    out.key("key");
    writeValue(node.isLive() ? node.key : Value{});
    out.key("value");
    writeValue(node.value);
    writeIndex(out.key("next"), node.next);
    out.endObject();
  }
  out.endArray();
}

void writeJsonLayout(std::ostream& stream, const Layout& layout) {
  const RunInfo& info = layout.trace.info;
  const TableState& table = layout.table;
  json::Writer out(stream);
  out.beginObject();
  out.key("lua").word(versionName(info.version));
  out.key("release").string(info.release);
  out.key("seed").number(info.seed);
  out.key("table").string(layout.name);
  out.key("step").number(layout.step.number);
  out.key("freed").boolean(layout.freed);
  out.key("rehashes").number(table.rehashes);
  out.key("bytes").number(convert<std::int64_t>(layout.bytes));
  writeJsonParts(out, layout.trace, table);
  writeIndex(out.key("lastfree"), table.nodes.size() > 0 ? table.lastFree : NodeIndex{});
  if (table.isResizing()) {
    out.key("old").beginObject();
    writeJsonParts(out, layout.trace, table.old);
    out.endObject();
  }
  out.endObject();
  out.finish();
}

void writeTextParts(std::ostream& out, const Trace& trace, const Parts& parts, const Text& text,
                    const std::string& arrayTitle, const std::string& hashTitle) {
  const auto shown = [&](Value value) { return literal(trace, value, 48); };
  const auto indexText = [](NodeIndex node) { return node ? std::to_string(node.value) : ""; };
  out << '\n' << arrayTitle << '\n';
  writeGrid(out, "><", {}, parts.array.size(), [&](std::size_t slot) {
    return Cells{fmt::format("[{}]", slot + 1), shown(parts.array[slot].value)};
  });
  out << '\n' << hashTitle << '\n';
  if (parts.nodes.size() == 0) return;
  const Cells heading{text["cli.layout.node"], text["cli.layout.key"], text["cli.layout.value"],
                      text["cli.layout.next"], text["cli.layout.home"]};
  writeGrid(out, "><<>>", heading, parts.nodes.size(), [&](std::size_t index) {
    const NodeState& node = parts.nodes[index];
    return Cells{
        std::to_string(index), node.key.isNil() ? "" : shown(node.key),
        node.isLive() ? shown(node.value) : text[fmt::format("cli.layout.{}", stateOf(node))],
        indexText(node.next), indexText(node.home)};
  });
}

void writeTextLayout(std::ostream& out, const Layout& layout, const Text& text) {
  const TableState& table = layout.table;
  out << text.counted(
             "cli.layout.title", table.rehashes, fmt::arg("name", layout.name),
             fmt::arg("step", layout.step.number), fmt::arg("last", layout.trace.lastStep().number),
             fmt::arg("run", runLabel(layout.trace, text)), fmt::arg("bytes", layout.bytes))
      << '\n';
  if (layout.freed) out << text["cli.layout.freed"] << '\n';
  std::string hashTitle =
      text.counted("cli.layout.hash", table.nodes.size(), fmt::arg("live", table.liveNodes));
  if (table.lastFree && table.nodes.size() > 0) {
    hashTitle += text("cli.layout.lastfree", fmt::arg("node", table.lastFree.value));
  }
  writeTextParts(
      out, layout.trace, table, text,
      text.counted("cli.layout.array", table.array.size(), fmt::arg("live", table.liveSlots)),
      hashTitle);
  if (table.isResizing()) {
    writeTextParts(out, layout.trace, table.old, text, text["cli.layout.old_array"],
                   text["cli.layout.old_hash"]);
  }
}

}  // namespace

Result<> runLayout(Session& session) {
  const Result<Selection> selection = select(session);
  if (!selection) return selection.failure();
  const Trace& trace = *selection->trace;
  if (!selection->table) {
    return Failure{
        session.text("cli.layout.which", fmt::arg("offer", tablesOnOffer(trace, session.text)))};
  }
  const TableInfo& info = trace.table(selection->table);
  const bool freed = info.isFreedBy(selection->steps.last);
  Replay replay(selection->trace);
  replay.seek(freed ? info.freed.previous() : selection->steps.last);
  const auto table = replay.table(selection->table);
  const Layout layout{trace, displayable(*session.invocation.table), replay.step(), freed, *table};
  return session.deliver([&](std::ostream& out) {
    session.invocation.json ? writeJsonLayout(out, layout)
                            : writeTextLayout(out, layout, session.text);
  });
}

}  // namespace moonscope::cli
