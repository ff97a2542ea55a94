// The pictures of values, strings, closures, the stack and the collector.
#include <gmock/gmock.h>

#include <regex>

#include "core/text/literal.h"
#include "tests/app/scene/checks.h"

namespace moonscope::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;

constexpr std::string_view topicTour = R"lua(
local function counter(start)
  local count = start
  local function inc(by) count = count + by return count end
  local function get() return count, start end
  inc(2)
  return inc, get
end
local inc, get = counter(10)
local a, b = get()
local name = "moon"
local s = name .. "scope"
local same = s == "moon" .. string.lower("SCOPE")
local long = ("abcdefghij"):rep(7)
local t = {1.5, key = "value", [long] = true}
local word = string.lower("WHILE")
local co = coroutine.wrap(function(x, y) local z = coroutine.yield(x + y) return z end)
local r = co(1, 2)
co(r)
local weak = setmetatable({{}}, {__mode = "v"})
local junk = {{}, {}}
junk, inc, get = nil
for i = 1, 4 do collectgarbage("step") end
collectgarbage()
local last = {}
)lua";

Stage stageOf(Topic topic, std::string_view script, LuaVersion version = LuaVersion::Lua54,
              Language language = Language::English) {
  RunOptions options{.version = version};
  options.topics.add(topic);
  return Stage{run(script, options), language, topic};
}

// The words of every step's picture.
std::vector<std::vector<std::string>> filmOf(Stage stage) {
  std::vector<std::vector<std::string>> film;
  stage.forEachStep([&] { film.push_back(wordsOf(stage.picture())); });
  return film;
}

class SceneTopic : public testing::TestWithParam<Topic> {};

TEST_P(SceneTopic, IsTidyOnEveryVersionAndInBothLanguages) {
  for (const LuaVersion version : installedVersions()) {
    Stage stage = stageOf(GetParam(), topicTour, version,
                          version == LuaVersion::Lua53 ? Language::Chinese : Language::English);
    stage.forEachStep([&] {
      for (const scene::View& view : {smallPanel, projector, halfPanel}) expectTidy(stage, view);
    });
  }
}

TEST_P(SceneTopic, MovesWithoutASeam) {
  Stage stage = stageOf(GetParam(), topicTour);
  expectSeamless(stage);
}

TEST_P(SceneTopic, StaysTidyWhenThereIsTooMuchToShow) {
  Stage stage = stageOf(GetParam(), R"lua(
    local kept = {}
    local function descend(depth, ...)
      local a, b, c, d = ("long "):rep(depth * 9), {}, depth .. "", select("#", ...)
      kept[a] = function() return a, b, c, d end
      if depth < 9 then descend(depth + 1, a, b, c, d, ...) end
      coroutine.yield(...)
    end
    for i = 1, 4 do kept[i] = coroutine.wrap(descend) kept[i](i) end
    kept = nil
    collectgarbage())lua");
  stage.forEachStep([&] { expectTidy(stage, smallPanel); }, 3);
}

// The slides, and a phone.
std::vector<scene::View> viewsWithAFloor() {
  std::vector<scene::View> views{slides.begin(), slides.end()};
  views.push_back({350, 300, 1, {}, true, 11});
  return views;
}

std::vector<std::string> lessonsOn(Topic topic) {
  std::vector<std::string> scripts;
  const std::string mark = fmt::format(R"("topic": "{}")", moonscope::nameOf(topic));
  for (const auto& file : std::filesystem::directory_iterator(sourceFolder() / "assets/lessons")) {
    std::filesystem::path path = file.path();
    if (readFile(path).find(mark) != std::string::npos)
      scripts.push_back(readFile(path.replace_extension(".lua")));
  }
  return scripts;
}

// Only the text of a string may lose its middle, and in the stack's view a line of code, where the
// same sign also writes ranges.
void expectWhole(const scene::Label& label, Topic topic, const scene::View& view) {
  if (label.text.ends_with('"') || label.text.ends_with("{…}") || label.text.ends_with(", …)"))
    return;
  static const std::regex code{R"re([()\[;,]|goto |\d…)re"};
  if (topic == Topic::Stack && std::regex_search(label.text, code)) return;
  EXPECT_THAT(label.text, testing::Not(HasSubstr("…"))) << view.width << "x" << view.height;
}

// A narrow graph shortens names before it leaves out cards, and the library has long names.
bool mayShorten(const Stage& stage, Topic topic, const scene::View& view) {
  const Trace& trace = stage.replay().trace();
  return showsGraph(topic) ? view.width < 700
                           : trace.sources.front().text.starts_with("local cdemo = require") &&
                                 trace.site(stage.moment().operation.site).line == 1;
}

TEST_P(SceneTopic, ItsLessonsAreTidyAndWholeOnSlidesAndPhones) {
  const std::vector<std::string> scripts =
      GetParam() == Topic::Closures
          ? std::vector{readFile(sourceFolder() / "assets/lessons/24-closures.lua")}
          : lessonsOn(GetParam());
  ASSERT_FALSE(scripts.empty());
  for (const std::string& script : scripts) {
    for (const LuaVersion version : installedVersions()) {
      for (const Language language : {Language::English, Language::Chinese}) {
        Stage stage = stageOf(GetParam(), script, version, language);
        stage.forEachStep(
            [&] {
              for (const scene::View& view : viewsWithAFloor()) {
                expectTidy(stage, view);
                for (const scene::Label& label : all<scene::Label>(stage.picture(view))) {
                  EXPECT_GE(label.size, view.leastText) << label.text;
                  if (!mayShorten(stage, GetParam(), view)) expectWhole(label, GetParam(), view);
                }
              }
            },
            sanitized ? 7 : 1);
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, SceneTopic, testing::ValuesIn(allTopics.begin() + 1, allTopics.end()),
                         [](const auto& topic) {
                           return std::string{namesOf(topic.param).at(ordinal(topic.param))};
                         });

TEST(SceneTopics, AValueShowsItsBytesItsTagAndOtherReleases) {
  EXPECT_THAT(filmOf(stageOf(Topic::Values, "local x = 1.5 print()")),
              Contains(IsSupersetOf({"TValue", "f8", "3f", "the value 1.5", "13", "float",
                                     "padding", "0x13, bit by bit", "number"})));
  EXPECT_THAT(filmOf(stageOf(Topic::Values, "local t = {} t.k = 1 print()")),
              Contains(IsSupersetOf({"Node", "TString", "40 B", "32 B", "24 B"})));
  EXPECT_THAT(filmOf(stageOf(Topic::Values, "local b = true print()", LuaVersion::Lua52)),
              Contains(IsSupersetOf({"7ff7a5", "00000001", "32-bit Lua 5.2, computed"})));
}

TEST(SceneTopics, OnASlideAnArrowLeadsFromAPointerToTheObjectAtItsAddress) {
  for (const LuaVersion version : installedVersions()) {
    Stage stage = stageOf(Topic::Values, "local list = {} print(list)", version);
    stage.seekLast("bytes");
    const std::string printed = stage.replay().trace().outputText;
    const std::string address =
        printed.substr(printed.find("0x"), printed.size() - printed.find("0x") - 1);
    for (const scene::View& view : slides) {
      const scene::Scene picture = stage.picture(view);
      const auto heightOf = [&](const std::string& words) {
        for (const auto& label : all<scene::Label>(picture)) {
          if (label.text == words) return label.at.y;
        }
        throw std::logic_error(words + " is not shown");
      };
      EXPECT_TRUE(std::ranges::any_of(all<scene::Triangle>(picture), [&](const auto& head) {
        return head.a.y > heightOf("pointer " + address) && head.a.y <= heightOf("Table");
      }));
      EXPECT_THAT(wordsOf(picture), Contains("type: table"));
    }
    EXPECT_THAT(wordsOf(stage.picture(fullSlide)), Contains("at " + address));
  }
}

TEST(SceneTopics, ATableWithoutAHashPartPointsToTheDummyNode) {
  for (const LuaVersion version : installedVersions()) {
    EXPECT_THAT(filmOf(stageOf(Topic::Values, "local t = {1}", version)).back(),
                IsSupersetOf({"the dummy node", "no hash part"}));
    EXPECT_THAT(filmOf(stageOf(Topic::Values, "local t = {k = 1}", version)).back(),
                IsSupersetOf({"its hash part", "log2 of nodes: 0"}));
  }
}

TEST(SceneTopics, AUserdataShowsItsPayload) {
  EXPECT_THAT(filmOf(stageOf(Topic::Values, "local v = require('cdemo').vector(1, -2)")).back(),
              IsSupersetOf({"Udata", "payload", "f0", "3f", "c0", "16 bytes, for C code only"}));
}

TEST(SceneTopics, ReleasesWithTheSameCellShareARow) {
  EXPECT_THAT(filmOf(stageOf(Topic::Values, "local t = {1, k = 1} t[1] = 2 t.k = 2 print()")),
              testing::AllOf(Contains(IsSupersetOf({"5.1–5.3", "5.4", "5.5", "9 B"})),
                             Contains(IsSupersetOf({"5.1–5.2", "5.3", "5.4–5.5", "40 B"}))));
}

TEST(SceneTopics, AFewBucketsStillIncludeTheStringOfTheStep) {
  Stage stage = stageOf(Topic::Strings, R"lua(local kept = {}
    for i = 1, 60 do kept[i] = "string " .. i end
    for i = 1, 60 do kept[i] = "string " .. i end)lua");
  int found = 0;
  stage.forEachStep([&] {
    const auto& strings = std::get<event::Strings>(stage.moment().event);
    if (strings.change != StringChange::Found) return;
    ++found;
    for (const scene::View& view : {lowSlide, comparedSlide}) {
      const scene::Scene picture = stage.picture(view);
      scene::Rect row = picture.focus.value();
      row.width = view.width;
      EXPECT_THAT(wordsIn(picture, row),
                  Contains(literal(stage.replay().trace(), strings.subjects.front().string)));
    }
  });
  EXPECT_GE(found, 60);
}

TEST(SceneTopics, AFrameTooLargeForASlideShowsTheRegisterThatChanged) {
  Stage stage = stageOf(Topic::Stack, R"lua(
    local a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t
    t = 1234
    a = 5678
    print())lua");
  std::vector<std::vector<std::string>> film;
  stage.forEachStep([&] { film.push_back(wordsOf(stage.picture(comparedSlide))); });
  EXPECT_THAT(film, Contains(IsSupersetOf({"1234", "R19 t"})));
  EXPECT_THAT(
      film, Contains(testing::AllOf(IsSupersetOf({"5678", "R0 a"}), Contains(HasSubstr(" more")))));
}

TEST(SceneTopics, TheHashWorkedOutByteByByteEndsAtTheOneInMemory) {
  for (const LuaVersion version : installedVersions()) {
    Stage stage = stageOf(Topic::Strings, "local s = ('z'):rep(3) print()", version);
    int hashed = 0;
    stage.forEachStep([&] {
      const auto& strings = std::get<event::Strings>(stage.moment().event);
      if (strings.change != StringChange::Hashed) return;
      ++hashed;
      EXPECT_THAT(wordsOf(stage.picture()),
                  Contains(fmt::format("{:08x}", strings.subjects.front().hash)));
    });
    EXPECT_GT(hashed, 0);
  }
}

TEST(SceneTopics, LongStringsAreShownWithoutBuckets) {
  const auto film = filmOf(stageOf(Topic::Strings, "return ('x'):rep(50) == ('x'):rep(50)"));
  const auto withoutBuckets = testing::Not(Contains("String table"));
  EXPECT_THAT(film, Contains(testing::AllOf(Contains("Too long to intern"), withoutBuckets)));
  EXPECT_THAT(film, Contains(testing::AllOf(Contains("Comparing"), withoutBuckets)));
}

}  // namespace
}  // namespace moonscope::test
