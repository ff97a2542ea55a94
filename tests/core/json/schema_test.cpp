// The schema and docs/trace-format.md, against real traces.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "core/trace/replay.h"
#include "tests/core/json/samples.h"

namespace moonscope::test {
namespace {

using Json = nlohmann::json;

template <class... Events>
std::set<std::string> namesOfEvents(const std::variant<Events...>& /*tag*/) {
  return {std::string{Events::name}...};
}

// Empty if the document is valid.
std::string schemaFault(const Json& document) {
  using Adapter = valijson::adapters::NlohmannJsonAdapter;
  const Json source = Json::parse(readFile(sourceFolder() / "assets/trace.schema.json"));
  valijson::Schema schema;
  valijson::SchemaParser().populateSchema(Adapter(source), schema);
  valijson::ValidationResults results;
  if (valijson::Validator().validate(schema, Adapter(document), &results)) return "";
  std::string fault;
  for (const auto& error : results) {
    fault += fmt::format("{}: {}\n", fmt::join(error.context, ""), error.description);
  }
  return fault.substr(0, 4000);
}

// The first event of each type, which is all that the schema can tell apart.
std::map<std::string, Json> eventsByType(const Json& trace) {
  std::map<std::string, Json> events;
  for (const Json& event : trace["events"]) events.emplace(event["type"], event);
  return events;
}

std::string tracePage() { return readFile(sourceFolder() / "docs/trace-format.md"); }

// The page's fenced blocks of one language.
std::vector<std::string> blocksOf(const std::string& language) {
  const std::string page = tracePage();
  const std::string fence = "```" + language + "\n";
  std::vector<std::string> blocks;
  for (std::size_t at = 0; (at = page.find(fence, at)) != std::string::npos;) {
    at += fence.size();
    blocks.push_back(page.substr(at, page.find("```", at) - at));
  }
  return blocks;
}

TEST(TraceSchema, AcceptsRealTracesWithEveryTypeOfEvent) {
  std::set<std::string> types;
  for (const SharedTrace& trace : {everyEventTrace(), mismatchedTrace(), topicsTrace()}) {
    const Json document = Json::parse(jsonOf(*trace));
    EXPECT_EQ(schemaFault(document), "");
    for (const auto& [type, event] : eventsByType(document)) types.insert(type);
  }
  EXPECT_EQ(types, namesOfEvents(Event{}));
}

TEST(TraceSchema, RefusesMissingUnknownAndMistypedFields) {
  const Json valid = Json::parse(jsonOf(*run("local t = {1}")));
  for (const char* patch : {R"([{"op":"remove","path":"/events/0/hint"}])",
                            R"([{"op":"add","path":"/events/0/colour","value":1}])",
                            R"([{"op":"add","path":"/events/1/value","value":1.5}])",
                            R"([{"op":"add","path":"/events/0/type","value":"explode"}])"}) {
    EXPECT_NE(schemaFault(valid.patch(Json::parse(patch))), "") << patch;
  }
}

TEST(TracePage, HasAValidExampleOfEveryEvent) {
  Json document = Json::parse(jsonOf(*run("")));
  for (const std::string& block : blocksOf("jsonl")) {
    std::istringstream lines(block);
    for (std::string line; std::getline(lines, line);) {
      document["events"].push_back(Json::parse(line));
    }
  }
  EXPECT_EQ(schemaFault(document), "");
  std::set<std::string> types;
  for (const auto& [type, event] : eventsByType(document)) types.insert(type);
  EXPECT_EQ(types, namesOfEvents(Event{}));
}

TEST(TracePage, ItsJqRecipeCountsRehashesByLine) {
  const TemporaryFolder folder;
  writeFile(folder / "trace.json",
            jsonOf(*run("local t = {}\nt.x = 1\nlocal u = {} for i = 1, 8 do u[i] = i end")));
  const std::vector<std::string> recipes = blocksOf("sh");
  ASSERT_EQ(recipes.size(), 1);
  EXPECT_EQ(shell(fmt::format("cd {} && {}", folder.path().string(), recipes.front())).output,
            "line 3: 4\nline 2: 1\n");
}

// A value as replayer.py prints it.
std::string plainly(const Trace& trace, Value value) {
  if (value.is(Kind::Integer)) return fmt::format("integer {}", value.asInteger());
  if (value.is(Kind::String)) {
    std::string hex = "string ";
    for (const char byte : trace.strings[value.asString()]) {
      hex += fmt::format("{:02x}", convert<std::uint8_t>(byte));
    }
    return hex;
  }
  constexpr std::array kinds{"nil",      "boolean",   "",         "float",         "",      "table",
                             "function", "cfunction", "userdata", "lightuserdata", "thread"};
  return fmt::format("{} {}", kinds.at(ordinal(value.kind())), value.bits());
}

Json finalTables(const SharedTrace& trace) {
  const auto orNull = [](auto index) { return index ? Json(index.value) : Json(); };
  Replay replay(trace);
  replay.seek(trace->lastStep());
  Json tables = Json::object();
  for (const auto& ids : {trace->scriptTables, trace->libraryTables}) {
    for (const TableId id : ids) {
      const auto table = replay.table(id);
      if (!table) continue;
      Json& entry = tables[std::to_string(id.value)];
      entry = {{"array", Json::array()},
               {"nodes", Json::array()},
               {"hint", orNull(table->hint)},
               {"lastfree", orNull(table->lastFree)},
               {"metatable", orNull(table->metatable)}};
      for (std::uint32_t at = 0; at < table->array.size(); ++at) {
        entry["array"].push_back(plainly(*trace, table->array[at].value));
      }
      for (std::uint32_t at = 0; at < table->nodes.size(); ++at) {
        const NodeState& node = table->nodes[at];
        entry["nodes"].push_back({{"key", plainly(*trace, node.key)},
                                  {"value", plainly(*trace, node.value)},
                                  {"next", orNull(node.next)},
                                  {"dead", node.dead}});
      }
    }
  }
  return tables;
}

TEST(TracePage, IsEnoughForAnotherProgramToReachTheSameTables) {
  std::vector<SharedTrace> traces{mismatchedTrace(), topicsTrace()};
  for (const LuaVersion version : installedVersions()) traces.push_back(everyEventTrace(version));
  for (const char* puzzle : {"fill-backwards", "nil-store-shrinks-table", "sharded-ids-collide"}) {
    traces.push_back(runFile(dataFolder() / "puzzles" / (std::string{puzzle} + ".lua"), {}));
  }
  const std::string replayer = "python3 " + (jsonTestFolder() / "replayer.py").string();
  for (const SharedTrace& trace : traces) {
    const Json expected = finalTables(trace);
    ASSERT_FALSE(expected.empty());
    EXPECT_EQ(Json::diff(expected, Json::parse(filtered(jsonOf(*trace), replayer))).dump(), "[]")
        << trace->sources.front().name << " on " << trace->info.release;
  }
}

}  // namespace
}  // namespace moonscope::test
