#include <gmock/gmock.h>

#include <sstream>

#include "core/trace/replay.h"
#include "tests/core/json/samples.h"

namespace moonscope::test {
namespace {

using testing::HasSubstr;

// Two traces number their strings differently, so values are compared as text.
class Describer {
 public:
  explicit Describer(const Trace& trace) : trace_(trace) {}

  void operator()(std::string_view name, const auto& field) {
    text_ << ' ' << name << '=';
    add(field);
  }
  std::string text() const { return text_.str(); }

 private:
  void add(Value value) {
    text_ << ordinal(value.kind()) << ':';
    value.is(Kind::String) ? text_ << trace_.strings[value.asString()] : text_ << value.bits();
  }
  void add(Place place) { text_ << place.inArray() << ':' << place.index; }
  void add(StringId string) { text_ << trace_.strings[string]; }
  template <class Record>
  requires requires(Record record, Describer& self) { Record::fields(record, self); }
  void add(const Record& record) { Record::fields(record, *this); }
  template <class Tag>
  void add(Index<Tag> index) {
    text_ << index.value;
  }
  template <Numeric T>
  void add(T number) {
    text_ << convert<std::uint64_t>(number);
  }
  template <class T>
  void add(const std::optional<T>& field) {
    if (field) add(*field);
  }
  template <class T>
  void add(const std::vector<T>& items) {
    for (const T& item : items) (*this)("item", item);
  }

  const Trace& trace_;
  std::ostringstream text_;
};

std::string describeStep(Replay& replay, Step step) {
  replay.seek(step);
  const Moment moment = replay.moment();
  const Site& site = replay.trace().site(moment.operation.site);
  Describer describe(replay.trace());
  describe("kind", moment.operation.kind);
  describe("table", moment.operation.table);
  describe("key", moment.operation.key);
  describe("value", moment.operation.value);
  describe("chained", moment.operation.chained);
  describe("first", moment.operation.first.number);
  describe("source", site.source);
  describe(site.function, site.line);
  std::visit([&]<class E>(const E& event) { E::fields(event, describe); }, moment.event);
  if (moment.after) {
    const TableShape shape = moment.after->shape();
    TableShape::fields(shape, describe);
    for (std::uint32_t at = 0; at < shape.arraySize; ++at) {
      describe("slot", moment.after->array[at].value);
    }
    for (std::uint32_t at = 0; at < shape.nodeCount; ++at) {
      NodeImage::fields(moment.after->nodes[at], describe);
    }
  }
  return std::to_string(moment.event.index()) + describe.text();
}

void expectSameReplay(const SharedTrace& original) {
  const std::string json = jsonOf(*original);
  const Result<SharedTrace> reopened = traceFrom(json);
  ASSERT_TRUE(reopened) << reopened.failure().message;
  const Trace& copy = **reopened;
  EXPECT_EQ(copy.info, original->info);
  EXPECT_EQ(copy.outcome, original->outcome);
  EXPECT_EQ(copy.sources, original->sources);
  EXPECT_EQ(copy.outputText, original->outputText);
  EXPECT_EQ(copy.scriptTables, original->scriptTables);
  EXPECT_EQ(copy.mismatches, original->mismatches);
  EXPECT_EQ(copy.findTable("t", copy.lastStep()), original->findTable("t", copy.lastStep()));
  ASSERT_EQ(copy.lastStep(), original->lastStep());
  Replay first(original);
  Replay second(*reopened);
  const std::uint32_t stride = sanitized && copy.events.chunkCount() > 1 ? 7 : 1;
  for (Step step{1}; step <= copy.lastStep(); step.number += stride) {
    ASSERT_EQ(describeStep(second, step), describeStep(first, step)) << "step " << step.number;
  }
  EXPECT_TRUE(jsonOf(copy) == json);
}

TEST(JsonRoundTrip, AgreesAtEveryStepOnEveryVersion) {
  for (const LuaVersion version : installedVersions()) {
    SCOPED_TRACE(versionName(version));
    const SharedTrace trace = everyEventTrace(version);
    ASSERT_EQ(trace->outcome.ending, Ending::Finished) << trace->outcome.message;
    expectSameReplay(trace);
  }
}

TEST(JsonRoundTrip, AgreesOnRandomOperationsAcrossChunks) {
  constexpr std::string_view script = R"(
    t = {}
    for _ = 1, 3000 do
      local n = math.random(12)
      local key = n % 3 == 0 and "k" .. n or n % 4 == 0 and n + 0.5 or n
      local choice = math.random(5)
      if choice <= 2 then t[key] = n elseif choice <= 4 then t[key] = nil else n = #t end
    end)";
  const SharedTrace trace = run(script);
  ASSERT_GT(trace->events.chunkCount(), 1);
  expectSameReplay(trace);
}

TEST(JsonRoundTrip, KeepsEveryTopicOnEveryVersion) {
  for (const LuaVersion version : installedVersions()) {
    SCOPED_TRACE(versionName(version));
    expectSameReplay(topicsTrace(version));
  }
}

TEST(JsonRoundTrip, KeepsATopicThatHadNoEvent) {
  RunOptions options;
  options.topics.add(Topic::Closures);
  const SharedTrace trace = run("not Lua", options);
  ASSERT_TRUE(trace->info.topics.has(Topic::Closures));
  expectSameReplay(trace);
}

TEST(JsonRoundTrip, KeepsMismatchesErrorsAndEmptyRuns) {
  expectSameReplay(mismatchedTrace());
  expectSameReplay(run("t = {1}\npcall(io.open, 'x')\nerror('\\255 broken')"));
  expectSameReplay(run("-- \xD6\xD0\xCE\xC4 in GBK\nnot Lua"));
}

TEST(JsonExport, SameRunGivesSameBytes) {
  EXPECT_TRUE(jsonOf(*everyEventTrace()) == jsonOf(*everyEventTrace()));
}

TEST(JsonExport, SpellsOutWhatJavaScriptWouldLose) {
  const std::string json = jsonOf(*everyEventTrace());
  for (const char* value :
       {R"({"float":"1.0"})", R"({"float":"-0.0"})", R"({"float":"-inf"})", R"({"float":"5e-324"})",
        R"({"nan":"7ff8000000000000"})", R"({"nan":"fff8000000000000"})", ":9007199254740991,",
        R"({"integer":"9007199254740992"})", R"({"integer":"-9223372036854775808"})", R"("中文")",
        R"({"bytes":"ÿþ"})"}) {
    EXPECT_THAT(json, HasSubstr(value));
  }
}

TEST(JsonExport, WritesALongStringOnce) {
  const std::string json =
      jsonOf(*run("local s = ('ab'):rep(5000) t = {} for i = 1, 20 do t[i] = s end"));
  EXPECT_GT(json.size(), 10'000);
  EXPECT_EQ(json.rfind("\"abab"), json.find("\"abab"));
}

TEST(JsonProgress, CancelsBothDirections) {
  const SharedTrace trace = everyEventTrace();
  const ProgressCallback cancel = [](double /*fraction*/) { return false; };
  std::ostringstream out;
  EXPECT_FALSE(writeJson(*trace, out, cancel));
  std::istringstream in(jsonOf(*trace));
  const Result<SharedTrace> read = readJson(in, cancel);
  ASSERT_FALSE(read);
  EXPECT_EQ(read.failure().message, "cancelled");
}

// The file was written by the first version of the format, and must never be made again.
TEST(JsonImport, OpensTheFirstVersion) {
  const Result<SharedTrace> trace = traceFrom(readFile(jsonTestFolder() / "version-1.json"));
  ASSERT_TRUE(trace) << trace.failure().message;
  Replay replay(*trace);
  replay.seek((*trace)->lastStep());
  const auto table = replay.table((*trace)->findTable("t", replay.step()).value());
  EXPECT_EQ(table->valueAt(Place::slot(1)), Value::real(1.5));
  EXPECT_EQ(table->liveSlots + table->liveNodes, 2);
  expectSameReplay(*trace);
}

TEST(JsonImport, ReadsTheCausesOutOfTheFirstVersionsSentences) {
  const Outcome outcome =
      (*traceFrom(readFile(jsonTestFolder() / "version-1-limit.json")))->outcome;
  const std::vector<Refusal> refusals{{Blocked::Program, "os.execute"},
                                      {Blocked::File, "io.open"},
                                      {Blocked::File, "dofile"},
                                      {Blocked::NativeCode, "package.loadlib"},
                                      {Blocked::Internals, "debug.setupvalue"},
                                      {Blocked::BinaryChunk, ""}};
  EXPECT_EQ(outcome, (Outcome{.ending = Ending::TimeLimit, .refusals = refusals, .limit = 250}));
}

// Likewise.
TEST(JsonImport, KeepsEveryTopicOfTheFirstVersion) {
  const std::string old = readFile(jsonTestFolder() / "version-1-topics.json");
  const Result<SharedTrace> trace = traceFrom(old);
  ASSERT_TRUE(trace) << trace.failure().message;
  // The events that are converted keep their steps and lines, and the others all that they have.
  const std::string same = R"(jq -c 'del(.version, .digest) | .events |= map(
    if .op != "observe" or .table or .type == "bytes" or .type == "strings" then . else {step, line} end)')";
  EXPECT_TRUE(filtered(jsonOf(**trace), same) == filtered(old, same));
  EXPECT_EQ(
      filtered(jsonOf(**trace), R"(jq -c '[.events[].described[]?.name | values] | unique')"),
      filtered(old, R"(jq -c '[.events[] | (.closures, .upvalues)[]?.name | values] | unique')"));
  EXPECT_EQ(
      filtered(jsonOf(**trace), R"(jq -c '[.events[].colors[]? | [.object, .color]] | unique')"),
      filtered(
          old,
          R"(jq -c '[.events[].objects[]? | select((.compiled | not) and (.value | type) == "object")
                                     | [.value, .color]] | unique')"));
  expectSameReplay(*trace);
  EXPECT_EQ(filtered(jsonOf(**trace), R"(jq -c '[.events[] | select(.type == "stack") | . as $e
    | [.change, .pc, .instruction, [.frames[] | .base as $base | .unlisted.locals // [] | to_entries[]
    | [.value, (.key as $at | $e.slots[] | select(.slot == $base + $at).value)]]]]')"),
            filtered(old, R"(jq -c '[.events[] | select(.type == "stack")
    | [.change, .pc, .instruction, [.threads[] | select(.status == "running").frames[].cells[]
    | select(.name) | [.name, .value]]]]')"));
  EXPECT_TRUE(traceFrom(jsonOf(**trace)));
  EXPECT_FALSE(traceFrom(filtered(old, R"(sed 's/"phase":"pause"/"phase":"mark"/')")));
}

TEST(JsonImport, OpensWhatWasOnlyReformatted) {
  const std::string json = jsonOf(*everyEventTrace());
  // jq holds numbers as doubles, as JavaScript does.
  for (const char* command :
       {"jq .", "jq -S .", "jq -c .", "jq -a --tab .", R"(sed 's/$/\r/')",
        R"(printf '\357\273\277'; cat)",
        "jq 'walk(if type == \"object\" then to_entries | reverse | from_entries else . end)'"}) {
    const Result<SharedTrace> reopened = traceFrom(filtered(json, command));
    ASSERT_TRUE(reopened) << command << ": " << reopened.failure().message;
    EXPECT_TRUE(jsonOf(**reopened) == json) << command;
  }
}

}  // namespace
}  // namespace moonscope::test
