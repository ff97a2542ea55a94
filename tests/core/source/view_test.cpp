// Reading C files, following names, and what is said where there is no source.
#include <fmt/format.h>

#include "tests/core/record/each_version.h"
#include "tests/core/source/witness.h"

namespace moonscope::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

const std::filesystem::path installedText = MOONSCOPE_LUA_TEXT;

constexpr std::string_view sampleC = R"(#define TWICE(x) \
	((x) * 2)  /* one
  "two" */
typedef union Cell { int whole; union { char letter; } inner; } Cell;
typedef int (*Callback) (int argument);
static const int limits[2] = {1, 0x1F};
int declared (void);
static Cell *pick (Cell *one,
                   Cell *other) {
  /* return other */
  if (one->whole == '"') return one;
  if (puts("a \" /* b")) { return one; }
  return other;
}
)";

TEST(CFile, ColoursItsTokens) {
  using enum CTokenKind;
  const CFile file{"sample.c", sampleC};
  const auto tokensOf = [&](std::uint32_t line) {
    std::vector<std::pair<std::string, CTokenKind>> all;
    for (const CToken& token : file.tokens(line))
      all.emplace_back(file.textOf(line, token), token.kind);
    return all;
  };
  EXPECT_EQ(file.lineCount(), 14U);
  EXPECT_THAT(tokensOf(1),
              ElementsAre(Pair("#define", Preprocessor), Pair("TWICE", Name), Pair("x", Name)));
  EXPECT_THAT(tokensOf(2),
              ElementsAre(Pair("x", Name), Pair("2", Number), Pair("/* one", Comment)));
  EXPECT_EQ(file.tokens(2)[0].column, 10U);
  EXPECT_THAT(tokensOf(3), ElementsAre(Pair(R"(  "two" */)", Comment)));
  EXPECT_THAT(tokensOf(12),
              ElementsAre(Pair("if", Keyword), Pair("puts", Name), Pair(R"("a \" /* b")", String),
                          Pair("return", Keyword), Pair("one", Name)));
}

TEST(CFile, KnowsItsDefinitionsAndFollowsAPath) {
  const CFile file{"sample.c", sampleC};
  std::vector<std::string> found;
  for (const CDefinition& each : file.definitions()) {
    found.push_back(fmt::format("{} {}-{}", each.name, each.lines.first, each.lines.last));
  }
  EXPECT_THAT(found,
              ElementsAre("TWICE 1-2", "Cell 4-4", "Callback 5-5", "limits 6-6", "pick 8-14"));
  EXPECT_EQ(file.regions().size(), 2U);
  const CDefinition& pick = file.definitions().back();
  EXPECT_EQ(file.follow(pick, "return other"), 13U);
  EXPECT_EQ(file.follow(pick, "if / if one"), 12U);
  EXPECT_EQ(file.follow(pick, "other return"), std::nullopt);
}

struct Shelved : EachVersion {
  // Of the first such step.
  template <class E>
  Result<SourceView> viewIn(SourceShelf& from, const SharedTrace& trace,
                            const Text& text = english()) const {
    Replay replay{trace};
    replay.seek(eventsOf<E>(trace).at(0).step);
    return from.viewOf(replay.moment(), replay.events(), text);
  }

  // A copy of the installed source, with one change.
  SourceShelf shelfWith(std::string_view file, std::string_view from, std::string_view to) const {
    copy(installedText / version, folder / version);
    std::string text = readFile(folder / version / file);
    writeFile(folder / version / file, text.replace(text.find(from), from.size(), to));
    return SourceShelf{folder.path()};
  }

  const std::string version{versionName(GetParam())};
  const TemporaryFolder folder;
  SourceShelf shelf{installedText};
};
INSTANTIATE_TEST_SUITE_P(, Shelved, testing::ValuesIn(installedVersions()), versionLabel);

TEST_P(Shelved, ANameLeadsToItsDefinition) {
  CSource source{installedText / version};
  const auto whereIs = [&](std::string_view name) -> std::string {
    const CDefinition* found = source.definitionOf(name, "ltable.c");
    if (found == nullptr) return "nowhere";
    const CFile& file = *found->file;
    return fmt::format("{} {}", file.name(), file.line(found->lines.last).front());
  };
  EXPECT_EQ(whereIs("rehash"), "ltable.c }");
  EXPECT_EQ(whereIs("luaG_runerror"), "ldebug.c }");
  EXPECT_EQ(whereIs("gnode"), "ltable.h #");
  EXPECT_EQ(whereIs("TValue"), "lobject.h }");
  EXPECT_EQ(whereIs("lua_State"), "lstate.h }");
  // The lexer has a macro of this name, which is its own affair.
  EXPECT_EQ(whereIs("next"), "nowhere");
  EXPECT_EQ(whereIs("mp"), "nowhere");
}

TEST_P(Shelved, ValuesShowTheirDeclarationsWithUnionsAndTheHeaderMarked) {
  options.topics.add(Topic::Values);
  const Result<SourceView> view =
      viewIn<event::Bytes>(shelf, runClean("local text = 'moon' print()"));
  ASSERT_TRUE(view);
  EXPECT_EQ(view->definition->name, "TString");
  const auto marks = [&](CRegionKind kind, std::uint32_t line) {
    return std::ranges::any_of(view->file().regions(), [&](const CRegion& region) {
      return region.kind == kind && region.lines.has(line);
    });
  };
  EXPECT_TRUE(marks(CRegionKind::CommonHeader, view->line.value()));
  std::map<std::string_view, CLines> declared;
  for (const CDefinition* each : view->declarations) declared[each->name] = each->lines;
  ASSERT_EQ(declared.size(), 5U);
  EXPECT_TRUE(marks(CRegionKind::CommonHeader, declared.at("CommonHeader").first));
  EXPECT_TRUE(marks(CRegionKind::Union, declared.at("Value").first));
  EXPECT_TRUE(marks(CRegionKind::Union, declared.at("Value").last));
  EXPECT_FALSE(marks(CRegionKind::Union, view->declarations[0]->lines.last));
}

TEST_P(Shelved, AValueLightsTheMemberThatHoldsIt) {
  options.topics.add(Topic::Values);
  const auto lineFor = [&](const std::string& value) {
    const Result<SourceView> view =
        viewIn<event::Bytes>(shelf, runClean("local v = " + value + " print()"));
    return view->file().line(view->line.value());
  };
  const Release& release = releaseOf(GetParam());
  const char* real = GetParam() == LuaVersion::Lua52 ? "numfield" : "lua_Number";
  EXPECT_THAT(lineFor("1.5"), HasSubstr(real));
  EXPECT_THAT(lineFor("1"), HasSubstr(release.rules.hasIntegers() ? "lua_Integer" : real));
  EXPECT_THAT(lineFor("true"), HasSubstr(release.traits.booleansInTag ? "TValuefields" : "int"));
}

TEST_P(Shelved, AnEntryOfTheHashPartShowsItsNode) {
  options.topics.add(Topic::Values);
  EXPECT_EQ(viewIn<event::Bytes>(shelf, runClean("x = 1 print()"))->definition->name, "Node");
}

TEST_P(Shelved, AnotherTopicShowsItsFunctionWithoutALine) {
  options.topics.add(Topic::Gc);
  const SharedTrace trace = runClean("local t = {} t = nil collectgarbage()");
  Replay replay{trace};
  std::set<std::string_view> shown;
  for (const auto& found : eventsOf<event::Objects>(trace)) {
    replay.seek(found.step);
    const Result<SourceView> view = shelf.viewOf(replay.moment(), replay.events(), english());
    EXPECT_TRUE(!view || !view->line);
    if (view) shown.insert(view->definition->name);
  }
  EXPECT_THAT(shown, testing::IsSupersetOf({"luaC_fullgc", "propagatemark", "atomic", "freeobj"}));
}

TEST_P(Shelved, LinesAreFoundWhereverTheyHaveMoved) {
  const SharedTrace trace = runClean("local t = {} t.x = 1");
  SourceShelf moved = shelfWith("ltable.c", "#include", "\n\n\n#include");
  EXPECT_EQ(viewIn<event::Census>(moved, trace)->line,
            viewIn<event::Census>(shelf, trace)->line.value() + 3);
}

TEST_P(Shelved, APlaceThatIsGoneIsNamed) {
  SourceShelf changed = shelfWith("ltable.c", "void rehash", "void regrow");
  EXPECT_THAT(viewIn<event::Census>(changed, runClean("local t = {} t.x = 1")).failure().message,
              AllOf(HasSubstr("not found"), HasSubstr("rehash"), HasSubstr("ltable.c")));
}

TEST_P(Shelved, AMissingSourceIsExplainedAndCanStillArrive) {
  const SharedTrace trace = runClean("local t = {}");
  const Text chinese = *Text::load(sourceFolder() / "assets", Language::Chinese);
  SourceShelf empty{folder.path()};
  EXPECT_THAT(viewIn<event::Create>(empty, trace).failure().message,
              AllOf(HasSubstr("not installed"), HasSubstr((folder / version).string())));
  EXPECT_THAT(viewIn<event::Create>(empty, trace, chinese).failure().message,
              HasSubstr("尚未安装"));
  copy(installedText / version, folder / version);
  EXPECT_TRUE(viewIn<event::Create>(empty, trace));
}

TEST_P(Shelved, ATraceOfAnotherReleaseIsNotShown) {
  RunInfo info = runClean("")->info;
  const std::string installed = std::exchange(info.release, version + ".99");
  EXPECT_THAT(shelf.sourceOf(info, english()).failure().message,
              AllOf(HasSubstr(info.release), HasSubstr(installed)));
}

}  // namespace
}  // namespace moonscope::test
