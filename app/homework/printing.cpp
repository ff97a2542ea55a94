#include "app/homework/printing.h"

#include <fmt/format.h>

#include "app/export/linux/a4_pages.h"
#include "app/homework/pictures.h"
#include "core/text/run_text.h"

namespace moonscope::homework {
namespace {

using figure::Block;
using figure::pageTextWidth;
using scene::Font;

constexpr float pictureWidth = 200;
constexpr float printSize = 9;

const scene::Theme& ink() { return scene::themeNamed(scene::ThemeName::Light); }

void addNodeBoxes(Block& block, std::uint32_t count, float width) {
  constexpr std::uint32_t perRow = 8;
  constexpr float height = 34;
  for (std::uint32_t node = 0; node < count; ++node) {
    const scene::Rect box{convert<float>(node % perRow) * width / perRow, 0, width / perRow,
                          height};
    block.place(scene::Box{box, 0, {}, {ink().muted, 0.6F}});
    block.place(scene::Label{
        {box.left + 3, 6}, std::to_string(node), Font::Sans, 7, scene::Align::Left, ink().muted});
    if (node % perRow == perRow - 1 || node + 1 == count) block.skip(height);
  }
}

void addRoomToAnswer(Block& block, const Problem& problem, float width, const Text& text) {
  std::vector<std::string> items;
  items.reserve(problem.items.size());
  for (const std::string& item : problem.items) items.push_back(text.code(item));
  block.skip(5);
  block.paragraph(text(fmt::format("homework.write.{}", nameOf(problem.ask)),
                       fmt::arg("items", fmt::join(items, text["homework.comma"]))),
                  Font::Sans, printSize, ink().text);
  block.skip(3);
  if (problem.ask == Ask::Homes || problem.ask == Ask::Places)
    return addNodeBoxes(block, problem.nodeCount, width);
  const float height = problem.ask == Ask::Script ? 76 : 22;
  block.place(scene::Box{{0, 0, width, height}, 3, {}, {ink().muted, 0.6F}});
  block.skip(height);
}

Block questionBlock(const Problem& problem, std::size_t number, const Text& text) {
  const bool hasPicture = problem.ask != Ask::Script;
  const float across = problem.ask == Ask::Freed ? pictureWidth * 1.4F : pictureWidth;
  const float width = hasPicture ? pageTextWidth - across - 10 : pageTextWidth;
  Block block{figure::figureMetrics(), width};
  block.skip(10);
  float least = 0;
  if (hasPicture) {
    const scene::View view = viewFor(problem);
    const float scale = across / view.width;
    block.place({questionScene(problem, text).shapes, {pageTextWidth - across, 0}, scale});
    least = block.height() + view.height * scale;
  }
  block.paragraph(fmt::format("{}. {}", number, problem.title), Font::SansBold, 11, ink().text);
  block.paragraph(runLabel(*problem.trace, text), Font::Sans, 7, ink().muted);
  for (std::size_t line = 0; hasPicture && line < problem.lines.size(); ++line) {
    const bool isAsked = line + 1 >= problem.firstAskedLine;
    if (isAsked) block.place(scene::Box{{-5, 0, 2, 11}, 0, ink().text});
    block.paragraph(problem.lines[line], isAsked ? Font::MonoBold : Font::Mono, 8, ink().text);
  }
  block.skip(3);
  block.paragraph(problem.prompt, Font::Sans, printSize, ink().text);
  for (const std::string& fact : problem.facts) block.paragraph(fact, Font::Sans, 8, ink().muted);
  addRoomToAnswer(block, problem, width, text);
  block.skip(std::max(least - block.height(), 0.0F));
  return block;
}

Block headingBlock(const std::string& title, const std::string& lead) {
  Block block{figure::figureMetrics(), pageTextWidth};
  block.paragraph(title, Font::SansBold, 15, ink().text);
  block.paragraph(lead, Font::Sans, printSize, ink().muted);
  return block;
}

Block keyBlock(const Student& student, const std::vector<Problem>& problems, const Text& text) {
  Block block{figure::figureMetrics(), pageTextWidth};
  block.skip(6);
  block.paragraph(student.label(), Font::SansBold, printSize, ink().text);
  for (std::size_t index = 0; index < problems.size(); ++index) {
    const Problem& problem = problems[index];
    const std::string answer =
        problem.ask == Ask::Script
            ? text("homework.for_example", fmt::arg("script", fmt::join(problem.lines, " ")))
            : problem.answerInWords(problem.rightAnswer(), text);
    block.paragraph(fmt::format("{}. {}", index + 1, answer), Font::Sans, 8, ink().text, 10);
  }
  return block;
}

}  // namespace

Result<> printWorksheets(const std::filesystem::path& folder, const std::vector<Student>& students,
                         const std::vector<std::vector<Problem>>& problems, const Text& text) {
  std::vector<figure::Picture> sheets;
  figure::A4Pages key{ink(), text["homework.key"]};
  key.startPage();
  key.add(headingBlock(text["homework.key"], ""));
  for (std::size_t index = 0; index < students.size(); ++index) {
    const std::string title =
        text("homework.page.title", fmt::arg("name", students[index].label()));
    figure::A4Pages paper{ink(), title};
    paper.startPage();
    paper.add(headingBlock(title, text["homework.paper_lead"]));
    for (std::size_t number = 1; number <= problems[index].size(); ++number)
      paper.add(questionBlock(problems[index][number - 1], number, text));
    sheets.insert(sheets.end(), paper.pages().begin(), paper.pages().end());
    key.add(keyBlock(students[index], problems[index], text));
  }
  const Result<> written =
      figure::writePdf(worksheetsFile(folder), text["homework.heading"], sheets);
  return written ? figure::writePdf(keyFile(folder), text["homework.key"], key.pages()) : written;
}

}  // namespace moonscope::homework
