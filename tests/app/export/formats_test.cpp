#include <fmt/core.h>

#include <algorithm>

#include "app/export/linux/cairo_painter.h"
#include "app/export/typesetting.h"
#include "app/scene/prose.h"
#include "core/model/hash.h"
#include "core/trace/event_reader.h"
#include "tests/app/export/figures.h"

namespace moonscope::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

TEST_F(Figures, AnSvgIsWellFormedAndItsTextIsText) {
  exported("a.svg");
  const std::string labels =
      outputOf(R"(python3 -c 'import xml.dom.minidom as m; print([t.firstChild.data for t in )"
               R"(m.parse("a.svg").getElementsByTagName("text")])')");
  EXPECT_THAT(labels, AllOf(HasSubstr("中文"), HasSubstr("<b>&"), HasSubstr("</script>"),
                            HasSubstr("Lua " + trace->info.release + ", seed 1"),
                            HasSubstr(fmt::format("(--step {})", trace->lastStep().number))));
}

TEST_F(Figures, TheCaptionCanBeLeftOutButNotTheRelease) {
  EXPECT_THAT(readFile(exported("with.svg").front()), HasSubstr("line 4"));
  request.caption = false;
  EXPECT_THAT(readFile(exported("without.svg").front()),
              AllOf(Not(HasSubstr("line 4")), HasSubstr("seed 1")));
}

TEST_F(Figures, TheCSourceIsThereOnRequestOrSaysWhyNot) {
  request.steps = {trace->marks[ordinal(Mark::Relocation)].back(),
                   trace->marks[ordinal(Mark::Relocation)].back()};
  EXPECT_THAT(readFile(exported("without.svg").front()), Not(HasSubstr("ltable.c")));
  request.source = true;
  for (const char* name : {"with.svg", "with.html"}) {
    EXPECT_THAT(readFile(exported(name).front()),
                AllOf(HasSubstr(">ltable.c<"), HasSubstr(">othern<")));
  }
  Trace older = *trace;
  older.info.release = "5.4.0";
  trace = std::make_shared<const Trace>(std::move(older));
  EXPECT_THAT(readFile(exported("older.svg").front()),
              AllOf(HasSubstr("move it to the free node"), HasSubstr("recorded on Lua 5.4.0")));
}

TEST_F(Figures, APageKeepsBothEndsOfLongOutputAndCountsTheRest) {
  trace =
      run("io.write('start') local t = {} io.write(('中'):rep(500000)) t[1] = 1 io.write('end')");
  const std::string page = readFile(exported("a.html").front());
  // Half a MiB at each end, to the nearest character.
  for (const char* kept : {">start<", ">end<", "… 451,431 bytes are left out here …"})
    EXPECT_NE(page.find(kept), std::string::npos) << kept;
  EXPECT_EQ(page.find("\uFFFD"), std::string::npos);
  EXPECT_LT(std::ranges::count(page, std::string_view{"中"}.front()), 350'000);
}

TEST_F(Figures, OnlyAPageCanShowARunWithoutSteps) {
  for (const char* source : {"print(1)", "local = 1"}) {
    trace = run(source);
    EXPECT_THAT(readFile(exported("a.html").front()), HasSubstr("step 1 of 1"));
    EXPECT_FALSE(tryExport("a.gif"));
  }
}

TEST_F(Figures, APdfHasASearchablePageForEachStep) {
  exported("last.pdf");
  EXPECT_THAT(outputOf("pdftotext last.pdf -"), AllOf(HasSubstr("中文"), HasSubstr("</script>")));
  request.steps = {{3}, {7}};
  language = Language::Chinese;
  exported("range.pdf");
  EXPECT_THAT(outputOf("pdfinfo range.pdf"), ContainsRegex("Pages: +5\n.*960 x 540"));
  EXPECT_THAT(outputOf("pdftotext -f 5 range.pdf -"), HasSubstr("第 7 步"));
}

TEST_F(Figures, ARangeOfStillsIsNumberedAndFramedAlike) {
  request.steps = {{9}, {10}};
  EXPECT_EQ(exported("s.PNG").size(), 2);
  EXPECT_EQ(outputOf("identify -format '%f %wx%h ' *"), "s-09.PNG 2560x1440 s-10.PNG 2560x1440 ");
}

TEST_F(Figures, AGifMovesAndEndsOnTheStill) {
  request.steps = {trace->lastStep().previous(), trace->lastStep()};
  request.width = 480;
  exported("a.gif");
  EXPECT_GT(std::stoi(outputOf("identify a.gif | wc -l")), 8);
  request.steps.reset();
  exported("a.png");
  EXPECT_LT(std::stod(outputOf("convert a.gif -coalesce -delete 0--2 a.png -metric RMSE -compare "
                               "-format '%[distortion]' info:")),
            0.01);
}

TEST_F(Figures, AWorksheetKeepsItsAnswersForTheKey) {
  const std::string words = "local t = {}\nfor w in ('a b c d e f g'):gmatch('%a') do t[w] = 1 end";
  request.worksheet = true;
  std::vector<std::string> questions;
  for (const std::uint32_t seed : {1, 2}) {
    RunOptions options;
    options.seed = seed;
    trace = run(words, options);
    EXPECT_THAT(exported("sheet.pdf"),
                testing::ElementsAre(folder / "sheet.pdf", folder / "sheet-key.pdf"));
    const std::string sheet = outputOf("pdftotext sheet.pdf - | sed 's/seed [0-9]*//'");
    EXPECT_THAT(sheet, AllOf(HasSubstr("gmatch"), HasSubstr("1. t."), HasSubstr("?"),
                             Not(HasSubstr("Answer key"))));
    EXPECT_THAT(outputOf("pdftotext sheet-key.pdf -"),
                AllOf(HasSubstr("Answer key"), HasSubstr("1. t.")));
    questions.push_back(sheet);
  }
  EXPECT_NE(questions[0], questions[1]);
}

TEST_F(Figures, NoWorksheetPageShowsTheAnswerToOneOfItsQuestions) {
  const auto questionsByPage = [&](const std::string& source) {
    trace = run(source);
    request.worksheet = true;
    exported("sheet.pdf");
    return outputOf(R"(pdftotext sheet.pdf - |
                       awk 'BEGIN { RS = "\f" } { printf "%d ", gsub(/[0-9]\. [tu]\[/, "") }')");
  };
  EXPECT_EQ(questionsByPage("local t = {[10]=1, [11]=1, [12]=1}"), "1 ");
  EXPECT_EQ(questionsByPage("local t, u = {}, {}\nt[10] = 1\nu[10] = 1"), "2 ");
}

TEST_F(Figures, AWorksheetGivesTheHashesThatARehashNeeds) {
  trace = run("local t = {north = 1, south = 2}\nt.east = 3");
  request.worksheet = true;
  request.steps = {EventReader{trace}.at(trace->lastStep()).operation.first, trace->lastStep()};
  exported("sheet.pdf");
  const std::string sheet = outputOf("pdftotext -layout sheet.pdf - | tr -d ' \\n'");
  for (const char* key : {"north", "south", "east"})
    EXPECT_THAT(sheet, HasSubstr(fmt::format("\"{}\"→{}", key,
                                             hashString(rulesFor(LuaVersion::Lua54), key, 1))));
}

TEST_F(Figures, RefusalsInTheWindowNameNoOptions) {
  trace = run("local t = {} for i = 1, 5000 do t[i] = i end");
  request.steps = {{1}, trace->lastStep()};
  request.fromWindow.emplace();
  const auto result = tryExport("a.gif", {});
  ASSERT_FALSE(result);
  EXPECT_THAT(result.failure().message, AllOf(HasSubstr("Try steps 1 to"), Not(HasSubstr("--"))));
}

TEST_F(Figures, TooManyStepsAreRefusedBeforeAnyIsDrawn) {
  trace = run("local t = {} for i = 1, 5000 do t[i] = i end");
  request.steps = {{1}, trace->lastStep()};
  for (const char* name : {"a.svg", "a.pdf", "a.png", "a.gif", "a.html"}) {
    const auto result = tryExport(name, [](double /*fraction*/) {
      ADD_FAILURE() << "it began to draw";
      return false;
    });
    ASSERT_FALSE(result) << name;
    EXPECT_THAT(result.failure().message, HasSubstr("--step 1-"));
  }
  EXPECT_TRUE(is_empty(folder.path()));
}

TEST_F(Figures, CancellingLeavesNoFile) {
  request.steps = {{1}, {4}};
  request.width = 160;
  for (const char* name : {"a.pdf", "a.gif", "a.html"}) {
    EXPECT_FALSE(tryExport(name, [](double fraction) { return fraction < 0.5; })) << name;
  }
  EXPECT_TRUE(is_empty(folder.path()));
}

TEST(Typesetting, WrappingKeepsEveryCharacterWithinTheWidth) {
  const CairoPainter painter;
  for (const std::string& text :
       {std::string{"The key there is only a guest, so it moves on."},
        std::string{"那里的键只是客人，所以它迁移到空闲节点。"}, std::string(60, 'W')}) {
    const scene::Label label{{}, text};
    std::string joined;
    for (const std::string& line :
         scene::wrapped(label.text, 120, {label.font, label.size}, painter)) {
      joined += line;
      EXPECT_LE(
          painter.width(line.substr(0, line.find_last_not_of(' ') + 1), label.font, label.size),
          120);
    }
    EXPECT_EQ(joined, text);
  }
}

}  // namespace
}  // namespace moonscope::test
