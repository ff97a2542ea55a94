// The picture of the graph of objects, and of the collector on it.
#include <gmock/gmock.h>

#include <random>

#include "core/text/literal.h"
#include "core/text/table_called.h"
#include "tests/app/scene/checks.h"

namespace moonscope::test {
namespace {

using scene::ObjectTarget;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;
using Words = std::vector<std::string>;

constexpr std::string_view farmScript = R"lua(collectgarbage() collectgarbage("stop")
local farm = {name = "Luna"}
local hen = {}
hen.lays = {hatches = hen}
farm.dog = {home = farm}
local seen = setmetatable({hen}, {__mode = "v"})
hen = nil
collectgarbage()
)lua";

Stage graphStage(Topic topic, std::string_view script, LuaVersion version = LuaVersion::Lua54) {
  RunOptions options{.version = version};
  options.topics.add(topic);
  return Stage{run(script, options), Language::English, topic};
}

void seekChange(Stage& stage, ObjectChange change) {
  std::optional<Step> last;
  stage.forEachStep([&] {
    const auto* event = std::get_if<event::Objects>(&stage.moment().event);
    if (event != nullptr && event->change == change) last = stage.moment().step;
  });
  stage.seek(last.value());
}

std::vector<Words> wordsAtEveryStep(Stage stage) {
  std::vector<Words> film;
  stage.forEachStep([&] { film.push_back(wordsOf(stage.picture(largePanel))); });
  return film;
}

Value tableNamed(const Stage& stage, const std::string& name) {
  return Value::table(tableCalled(stage.replay().trace(), name, stage.replay().step()).value());
}

std::vector<ObjectTarget> partsOf(const scene::Scene& picture, ObjectTarget::Part part) {
  std::vector<ObjectTarget> found = picture.objects;
  std::erase_if(found, [part](const ObjectTarget& each) { return each.part != part; });
  return found;
}

std::optional<scene::Rect> cardOf(const scene::Scene& picture, Value object) {
  for (const ObjectTarget& card : partsOf(picture, ObjectTarget::Part::Card)) {
    if (card.object == object) return card.rect;
  }
  return std::nullopt;
}

// An arrow as it is seen: the cards at its two ends are found from its points alone.
struct SeenArrow {
  scene::Line line;
  Value from;
  Value to;
};

std::vector<SeenArrow> arrowsIn(const scene::Scene& picture) {
  const auto cardAt = [&](scene::Point point) {
    for (const ObjectTarget& card : partsOf(picture, ObjectTarget::Part::Card)) {
      if (inflated(card.rect, 0.5F).contains(point)) return card.object;
    }
    return Value{};
  };
  std::vector<SeenArrow> arrows;
  for (std::size_t index = 0; index + 1 < picture.shapes.size(); ++index) {
    const auto* line = std::get_if<scene::Line>(&picture.shapes[index]);
    const auto* head = std::get_if<scene::Triangle>(&picture.shapes[index + 1]);
    if (line != nullptr && head != nullptr)
      arrows.push_back({*line, cardAt(line->points.front()), cardAt(head->a)});
  }
  return arrows;
}

void expectTrueAndClear(const Stage& stage, const scene::View& view) {
  const scene::Scene picture = stage.picture(view);
  expectTidy(stage, picture, view);
  const std::vector<ObjectTarget> cards = partsOf(picture, ObjectTarget::Part::Card);
  for (const ObjectTarget& card : cards) {
    ASSERT_TRUE(encloses(picture.viewport, card.rect));
    for (const ObjectTarget& other : cards)
      ASSERT_TRUE(&other == &card || !overlap(card.rect, other.rect)) << "two cards overlap";
  }
  const ObjectGraph graph{stage.replay().trace(), stage.replay().world()};
  for (const SeenArrow& arrow : arrowsIn(picture)) {
    bool real = false;
    graph.forEachReference(arrow.from, [&](const Reference& reference) {
      const Value end = reference.role == LinkRole::Open ? reference.name : reference.target;
      real = end == arrow.to &&
             (reference.strength != Strength::Strong) == (arrow.line.stroke.dash > 0);
      return !real;
    });
    ASSERT_TRUE(real) << graph.nameOf(arrow.from) << " → " << graph.nameOf(arrow.to);
    // From the edge of its own card on.
    const std::vector<scene::Point>& points = arrow.line.points;
    for (std::size_t end = 2; end < points.size(); ++end) {
      ASSERT_TRUE(encloses({0, 0, view.width, view.height}, around(points[end])));
      const scene::Rect run = united(around(points[end - 1]), around(points[end]));
      for (const ObjectTarget& card : cards)
        ASSERT_FALSE(overlap(inflated(card.rect, -0.5F), run)) << "an arrow crosses a card";
    }
  }
}

std::string randomHeapScript(std::uint32_t seed) {
  constexpr std::array statements{"@ = {}",
                                  "@ = {@, @}",
                                  "@ = {x = @, n = 1}",
                                  "@ = @",
                                  "@ = nil",
                                  "if type(@) == 'table' then $.y = @ end",
                                  "@ = setmetatable({@}, {__mode = 'v'})",
                                  "@ = setmetatable({[@ or 1] = @}, {__mode = 'k'})",
                                  "@ = function() return @, @ end",
                                  "do local own = @ @ = function() return own end end",
                                  "@ = coroutine.wrap(function(held) coroutine.yield() end) $(@)",
                                  "collectgarbage()",
                                  "@ = setmetatable({@}, {__gc = function() end})",
                                  "@ = {} for i = 1, 9 do $[i] = {@} end"};
  constexpr std::array variables{"a", "b", "c", "d", "G"};
  std::mt19937 random{seed};
  std::string script = "local a, b, c, d\n";
  for (int line = 0; line < 14; ++line) {
    std::string first;
    for (const char letter : std::string_view{statements.at(random() % statements.size())}) {
      const std::string variable = variables.at(random() % variables.size());
      if (letter == '@' && first.empty()) first = variable;
      script += letter == '@' ? variable : letter == '$' ? first : std::string{letter};
    }
    script += "\n";
  }
  return script;
}

TEST(SceneGraph, OnRandomHeapsEveryArrowIsAReferenceAndNothingOverlaps) {
  const std::vector<LuaVersion> versions = installedVersions();
  std::size_t arrows = 0;
  for (std::uint32_t seed = 0; seed < (sanitized ? 5 : 20); ++seed) {
    SCOPED_TRACE(randomHeapScript(seed));
    Stage stage = graphStage(Topic::Gc, randomHeapScript(seed), versions[seed % versions.size()]);
    ASSERT_EQ(stage.replay().trace().outcome.ending, Ending::Finished);
    stage.forEachStep([&] {
      for (const scene::View& view : {smallPanel, lowSlide, comparedSlide})
        expectTrueAndClear(stage, view);
      arrows += arrowsIn(stage.picture()).size();
    });
  }
  EXPECT_GT(arrows, 500U);
}

TEST(SceneGraph, WhereAllHaveRoomNoObjectEverMoves) {
  for (std::uint32_t seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(randomHeapScript(seed));
    Stage stage = graphStage(Topic::Objects, randomHeapScript(seed));
    std::vector<ObjectTarget> first;
    stage.forEachStep([&] {
      for (const ObjectTarget& card :
           partsOf(stage.picture({1900, 1000, 0.2F}), ObjectTarget::Part::Card)) {
        const auto known = std::ranges::find(first, card.object, &ObjectTarget::object);
        if (known == first.end()) {
          first.push_back(card);
        } else {
          EXPECT_EQ(distance(known->rect.corner(), card.rect.corner()), 0);
        }
      }
    });
    EXPECT_GT(first.size(), 3U);
  }
}

TEST(SceneGraph, AStepLooksTheSameHoweverItWasReached) {
  constexpr std::string_view script =
      "local list\nfor i = 1, 150 do\nlist = {next = i % 7 > 0 and list or nil}\nend";
  const auto outline = [](const Stage& stage) {
    Words seen;
    for (const scene::Label& label : all<scene::Label>(stage.picture()))
      seen.push_back(fmt::format("{} {} {}", label.text, label.at.x, label.at.y));
    return seen;
  };
  Stage walked = graphStage(Topic::Objects, script);
  walked.forEachStep(
      [&] {
        Stage jumped{walked.replay().events().sharedTrace(), Language::English, Topic::Objects};
        jumped.seek(jumped.replay().trace().lastStep());
        jumped.seek(walked.moment().step);
        EXPECT_EQ(outline(jumped), outline(walked));
      },
      11);
  expectSeamless(walked);
}

TEST(SceneGraph, TheCycleIsSetOffClearedFromTheWeakTableAndFreed) {
  for (const LuaVersion version : installedVersions()) {
    const auto film = wordsAtEveryStep(graphStage(Topic::Gc, farmScript, version));
    const auto fenced = Contains(HasSubstr("reachable"));
    EXPECT_THAT(film, Contains(AllOf(IsSupersetOf({"hen", "hen.lays", "weak"}), Not(fenced))));
    EXPECT_THAT(film, Contains(AllOf(IsSupersetOf({"white", "grey", "black"}), Not(fenced),
                                     Contains(HasSubstr("colours computed")))));
    EXPECT_THAT(film, Contains(AllOf(IsSupersetOf({"white", "black"}), fenced)));
    EXPECT_THAT(film, Contains(IsSupersetOf({"[1]", "cleared"})));
    EXPECT_THAT(film, Contains(IsSupersetOf({"hen", "hen.lays", "freed", "freed"})));
    EXPECT_THAT(film.back(), AllOf(Contains("farm.dog"), Not(Contains("hen.lays"))));
    EXPECT_THAT(film, testing::Each(Not(Contains(testing::AnyOf("_ENV", "print", "_G")))));
  }
}

TEST(SceneGraph, AQuestionGivesNoFateAway) {
  Stage stage = graphStage(Topic::Gc, farmScript);
  const auto telling = Contains(testing::AnyOf(HasSubstr("reachable"), "white", "black", "freed"));
  seekChange(stage, ObjectChange::Whitened);
  scene::Subject asked = stage.subject();
  asked.showing = scene::Showing::Question;
  EXPECT_THAT(wordsOf(stage.picture()), telling);
  EXPECT_THAT(wordsOf(stage.build(asked)), AllOf(Contains("hen.lays"), Not(telling)));
  Stage objects = graphStage(Topic::Objects, farmScript);
  seekChange(objects, ObjectChange::Assigned);
  EXPECT_THAT(wordsOf(objects.picture()), Contains(HasSubstr("reachable")));
  objects.exploration.hidesFates = true;
  EXPECT_THAT(wordsOf(objects.picture()), Not(Contains(HasSubstr("reachable"))));
}

TEST(SceneGraph, AnUpvalueIsSharedPointsAtItsVariableAndCloses) {
  Stage stage = graphStage(Topic::Closures, R"lua(local up, get
    do
      local n = 41
      up = function() n = n + 1 end
      get = function() return n end
    end
    print())lua");
  seekChange(stage, ObjectChange::ClosureMade);
  const scene::Scene open = stage.picture();
  EXPECT_THAT(wordsOf(open), Contains("open, shared"));
  const std::vector<SeenArrow> arrows = arrowsIn(open);
  const auto pointing = std::ranges::find_if(
      arrows, [](const SeenArrow& each) { return each.from.is(Kind::Upvalue); });
  ASSERT_NE(pointing, arrows.end());
  const scene::Rect stack = cardOf(open, pointing->to).value();
  EXPECT_THAT(wordsIn(open, {stack.left, pointing->line.points.back().y - 2, stack.width, 4}),
              testing::UnorderedElementsAre("n", "41"));
  seekChange(stage, ObjectChange::UpvalueClosed);
  EXPECT_THAT(wordsOf(stage.picture()),
              AllOf(IsSupersetOf({"closed, shared", "41"}), Not(Contains(HasSubstr("open")))));
}

TEST(SceneGraph, ABlocksVariablesGoWhenItEnds) {
  for (const LuaVersion version : installedVersions()) {
    Stage stage = graphStage(
        Topic::Objects, "local kept\ndo\nlocal inner = {}\nkept = inner\nend\nkept = nil\nprint()",
        version);
    seekChange(stage, ObjectChange::LeftScope);
    EXPECT_EQ(std::ranges::count(wordsOf(stage.picture()), "inner"), 1) << "only the table's title";
    EXPECT_THAT(wordsOf(stage.picture()), Not(Contains("nil")));
  }
}

TEST(SceneGraph, ACrowdedPictureWritesPlainFunctionsInPlaceAndEndsWithOpenUpvalues) {
  const std::string_view script = R"lua(local Animal = {}
    function Animal.new() return setmetatable({}, Animal) end
    function Animal:speak() end
    local function counter() local n = 0 return function() return n end end
    local rex, tom, count = Animal.new(), Animal.new(), counter())lua";
  const auto lastWords = [&](Topic topic) {
    return wordsAtEveryStep(graphStage(topic, script)).back();
  };
  EXPECT_THAT(lastWords(Topic::Objects),
              AllOf(IsSupersetOf({"function", "closed"}), Not(Contains("speak()"))));
  EXPECT_THAT(lastWords(Topic::Closures), IsSupersetOf({"speak()", "open"}));
}

TEST(SceneGraph, ADoublyLinkedListHasNoLoopsInARow) {
  Stage stage = graphStage(
      Topic::Objects, "local a = {} a.next = {prev = a} a.next.next = {prev = a.next} print()");
  seekChange(stage, ObjectChange::Ended);
  const std::vector<SeenArrow> arrows = arrowsIn(stage.picture(largePanel));
  EXPECT_EQ(arrows.size(), 5);
  for (const SeenArrow& arrow : arrows) {
    const std::vector<scene::Point>& points = arrow.line.points;
    const float way = points.back().x - points.front().x;
    for (std::size_t at = 1; at < points.size(); ++at)
      EXPECT_GE((points[at].x - points[at - 1].x) * way, -0.1F);
  }
}

TEST(SceneGraph, NoLivingCardMovesDuringACollectionInALongRun) {
  for (int shift = 0; shift < 32; shift += 5) {
    Stage stage = graphStage(Topic::Gc, fmt::format(R"lua(local list, all = nil, {{}}
      for i = 1, {} do list = {{next = list}} end
      for i = 1, 40 do all[i] = {{}} end
      list.next.next = nil
      collectgarbage())lua",
                                                    130 + shift));
    const auto living = [&](ObjectChange change) {
      seekChange(stage, change);
      std::vector<std::pair<float, float>> places;
      const scene::Scene picture = stage.picture();
      for (const char* name : {"all", "all[1]"}) {
        const scene::Rect rect = cardOf(picture, tableNamed(stage, name)).value();
        places.emplace_back(rect.left, rect.top);
      }
      return places;
    };
    EXPECT_EQ(living(ObjectChange::Whitened), living(ObjectChange::Rested)) << shift;
  }
}

TEST(SceneGraph, ThePagesOfAnUnfoldedCardLeaveNothingOut) {
  std::string script = "local list = {} for i = 1, 70 do list[i] = -i end\n";
  for (int index = 1; index <= 70; ++index) script += fmt::format("local v{0} = -{0}\n", index);
  Stage stage = graphStage(Topic::Objects, script);
  seekChange(stage, ObjectChange::Ended);
  const ObjectGraph graph{stage.replay().trace(), stage.replay().world()};
  EXPECT_THAT(wordsIn(stage.picture(), cardOf(stage.picture(), tableNamed(stage, "list")).value()),
              IsSupersetOf({"[1]", "+65 more", "[70]"}));
  for (const Value object : {tableNamed(stage, "list"), graph.mainThread()}) {
    Words seen;
    std::uint32_t first = 0;
    do {
      stage.exploration.outlook.unfolding = {object, first};
      const scene::Scene picture = stage.picture();
      std::ranges::copy(wordsIn(picture, cardOf(picture, object).value()),
                        std::back_inserter(seen));
      const std::vector<ObjectTarget> folds = partsOf(picture, ObjectTarget::Part::Fold);
      first = std::ranges::find(folds, object, &ObjectTarget::object)->nextPage;
    } while (first > 0 && seen.size() < 1000);
    for (int index = 1; index <= 70; ++index)
      EXPECT_EQ(std::ranges::count(seen, std::to_string(-index)), 1) << index;
  }
}

TEST(SceneGraph, ADeepStackFolds) {
  Stage stage = graphStage(Topic::Objects,
                           "local function f(n) if n == 0 then os.exit() end f(n - 1) end f(300)");
  seekChange(stage, ObjectChange::Called);
  const Words words = wordsOf(stage.picture(largePanel));
  const auto shown = std::ranges::count(words, "call of f");
  EXPECT_THAT(words, IsSupersetOf(Words{"main chunk", "0", fmt::format("+{} calls", 301 - shown)}));
}

TEST(SceneGraph, ALargeHeapIsExploredAsFarAsTheViewAllows) {
  Stage stage = graphStage(Topic::Objects, R"lua(
    local function tree(depth) return depth > 0 and {l = tree(depth - 1), r = tree(depth - 1)} end
    local root = tree(12)
    local needle = {}
    root.r.r.r.r.r.r.r.r.r.r.r.l = needle
    needle = nil
    print())lua");
  stage.seekLast("objects");
  const auto cards = [&](const scene::View& view) {
    expectTrueAndClear(stage, view);
    return partsOf(stage.picture(view), ObjectTarget::Part::Card).size();
  };
  const std::size_t usual = cards(largePanel);
  EXPECT_GT(usual, cards(comparedSlide));
  stage.exploration.outlook.breadth = scene::Outlook::widest;
  EXPECT_GT(cards(largePanel), std::max<std::size_t>(2 * usual, 60));

  stage.exploration = {};
  const Value beyond = partsOf(stage.picture(), ObjectTarget::Part::Onward).at(0).link.target;
  EXPECT_FALSE(cardOf(stage.picture(), beyond));
  stage.exploration.outlook.centre = beyond;
  EXPECT_TRUE(cardOf(stage.picture(), beyond));
  EXPECT_THAT(wordsOf(stage.picture()), Not(Contains("main chunk")));

  const ObjectGraph graph{stage.replay().trace(), stage.replay().world()};
  const Value needle = Value::table(stage.replay().trace().scriptTables.back());
  stage.exploration = {{}, needle, graph.reach().pathTo(needle), stage.moment().step};
  EXPECT_TRUE(cardOf(stage.picture(), needle));
  cards(smallPanel);
}

TEST(SceneGraph, TheLitPathIsTheOneThatKeepsTheSelectionAlive) {
  Stage stage = graphStage(Topic::Objects, farmScript);
  seekChange(stage, ObjectChange::Ended);
  const ObjectGraph graph{stage.replay().trace(), stage.replay().world()};
  const Value dog = tableNamed(stage, "farm.dog");
  const scene::Rect before = cardOf(stage.picture(), dog).value();
  stage.exploration = {{}, dog, graph.reach().pathTo(dog), stage.moment().step};
  Words lit;
  for (const SeenArrow& arrow : arrowsIn(stage.picture())) {
    if (arrow.line.stroke.color.green == themeNamed(scene::ThemeName::Dark).good.green)
      lit.push_back(graph.nameOf(arrow.to));
  }
  EXPECT_THAT(lit, testing::ElementsAre("farm", "farm.dog"));
  EXPECT_EQ(distance(cardOf(stage.picture(), dog).value().corner(), before.corner()), 0);
}

TEST(SceneGraph, AFinalizerKeepsItsObjectForOneMoreCycle) {
  const auto film = wordsAtEveryStep(graphStage(Topic::Gc, R"lua(
    local file = setmetatable({}, {__gc = function() print("closed") end})
    file = nil
    collectgarbage()
    collectgarbage())lua"));
  EXPECT_THAT(film, Contains(AllOf(Contains("awaits its finalizer"),
                                   Contains(HasSubstr("kept for __gc")))));
  EXPECT_THAT(film, Contains(Contains("finalizer runs")));
  EXPECT_THAT(film, Contains(IsSupersetOf({"file", "freed"})));
}

TEST(SceneGraph, TheGenerationalModeShowsAgesAndTheBarrier) {
  const auto film = wordsAtEveryStep(graphStage(Topic::Gc, R"lua(
    local elder = {}
    collectgarbage("generational") collectgarbage()
    elder.child = {}
    collectgarbage("step")
    print())lua"));
  EXPECT_THAT(film, Contains(Contains("old · black")));
  EXPECT_THAT(film, Contains(IsSupersetOf({"write barrier", "touched · grey", "new · white"})));
}

}  // namespace
}  // namespace moonscope::test
