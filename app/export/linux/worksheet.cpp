// Predict mode's questions on paper. No picture shows the answer to another question.
#include "app/export/formats.h"
#include "app/export/linux/a4_pages.h"
#include "app/export/typesetting.h"
#include "app/scene/scene.h"
#include "core/explain/quiz/on_paper.h"
#include "core/text/lua_tokens.h"
#include "core/text/run_text.h"

namespace moonscope::figure {
namespace {

using scene::Align;
using scene::Font;

constexpr std::size_t mostListedLines = 60;
constexpr std::size_t longestListedLine = 400;
constexpr float bodySize = 10;
constexpr float smallSize = 9;
constexpr float tinySize = 8;
constexpr float listingIndent = 22;
constexpr float diagramGap = 9;
constexpr float diagramHeight = 158;
constexpr float wholeViewHeight = 270;
constexpr float diagramTitleHeight = 14;
constexpr float diagramScale = 0.5F;
constexpr std::uint32_t mostPlacesSideBySide = 8;

struct Diagram {
  std::string_view title;  // its key
  Step step;               // 0 for an empty box
  scene::Showing showing = scene::Showing::Step;
};

class Worksheet {
 public:
  explicit Worksheet(const Storyboard& storyboard)
      : storyboard_(storyboard),
        text_(storyboard.text),
        theme_(scene::themeNamed(scene::ThemeName::Light)),
        replay_(storyboard.trace),
        paper_(theme_, runLabel(*storyboard.trace, text_)) {}

  const std::vector<Picture>& withQuestions(const std::vector<Question>& questions) {
    addTitle("export.sheet.title");
    addScript();
    for (std::size_t index = 0; index < questions.size(); ++index)
      addQuestion(questions[index], index + 1);
    return paper_.pages();
  }

  const std::vector<Picture>& withAnswers(const std::vector<Question>& questions) {
    addTitle("export.sheet.key");
    for (std::size_t index = 0; index < questions.size(); ++index)
      addAnswer(questions[index], index + 1);
    return paper_.pages();
  }

 private:
  scene::Label note(scene::Point at, std::string words, Font font, float size, Align align) const {
    return {at, std::move(words), font, size, align, theme_.muted};
  }

  void addTitle(std::string_view key) {
    Block block(storyboard_.painter, pageTextWidth);
    block.paragraph(text_(key, fmt::arg("name", storyboard_.title())), Font::SansBold, 18,
                    theme_.text);
    block.skip(8);
    paper_.startPage();
    paper_.add(block);
  }

  void addScript() {
    Block lead(storyboard_.painter, pageTextWidth);
    lead.paragraph(text_["export.sheet.name"], Font::Sans, bodySize, theme_.muted);
    lead.skip(8);
    lead.paragraph(text_("export.sheet.lead", fmt::arg("run", runLabel(*storyboard_.trace, text_))),
                   Font::Sans, bodySize, theme_.text);
    lead.skip(6);
    paper_.add(lead);
    // Comments often say what will happen.
    const std::vector<std::string> lines =
        linesOf(withoutComments(storyboard_.trace->script().text));
    for (std::size_t index = 0; index < std::min(lines.size(), mostListedLines); ++index) {
      const std::string line = lines[index].size() <= longestListedLine ? lines[index] : "…";
      Block block(storyboard_.painter, pageTextWidth);
      block.place(note({14, 6.3F}, std::to_string(index + 1), Font::Mono, tinySize, Align::Right));
      block.paragraph(line, Font::Mono, smallSize, theme_.text, listingIndent);
      paper_.add(block);
    }
    if (lines.size() <= mostListedLines) return;
    Block rest(storyboard_.painter, pageTextWidth);
    rest.paragraph(text_.counted("export.sheet.more_lines", lines.size() - mostListedLines),
                   Font::Sans, smallSize, theme_.muted, listingIndent);
    paper_.add(rest);
  }

  Block headed(const Question& question, std::size_t number) const {
    Block block(storyboard_.painter, pageTextWidth);
    block.skip(14);
    const std::uint32_t at = storyboard_.trace->site(question.site).line;
    const std::string line = at == 0 ? "" : text_("export.line", fmt::arg("line", at));
    block.place(note({pageTextWidth, 7.7F}, line, Font::Sans, smallSize, Align::Right));
    block.paragraph(fmt::format("{}. {}", number, question.statement), Font::MonoBold, 11,
                    theme_.text);
    block.skip(2);
    return block;
  }

  void addQuestion(const Question& question, std::size_t number) {
    Block block = headed(question, number);
    block.paragraph(question.prompt, Font::Sans, bodySize, theme_.text);
    if (question.topic == Topic::Tables && question.kind != QuestionKind::WhatLength) {
      for (const std::string& fact :
           hashFacts(replay_, question.table, question.shown, question.last, text_)) {
        if (question.prompt.find(fact) == std::string::npos)
          block.paragraph(fact, Font::Sans, smallSize, theme_.muted);
      }
    }
    block.skip(4);
    for (const std::string& choice : question.choices) {
      block.place(scene::Box{{1, 2.5F, 9, 9}, 2, {}, {theme_.text, 0.7F}});
      block.paragraph(choice, Font::Sans, bodySize, theme_.text, 16);
    }
    if (question.choices.empty()) {
      block.skip(6);
      block.paragraph(text_["export.sheet.answer"], Font::Sans, bodySize, theme_.text);
    }
    block.skip(4);
    if (question.topic != Topic::Tables) {
      placeAlone(block, question,
                 {"export.sheet.before", question.shown, scene::Showing::Question});
      return paper_.add(block);
    }
    const TableShape before = shapeAt(question, question.shown);
    const TableShape after = shapeAt(question, question.last);
    // Blank parts of new sizes would give the answer away.
    const bool sameSizes = question.kind != QuestionKind::WhatSizes &&
                           before.arraySize == after.arraySize &&
                           before.nodeCount == after.nodeCount;
    Diagram toDo{"export.sheet.draw"};
    if (sameSizes) toDo = {"export.sheet.fill_in", question.last, scene::Showing::Blank};
    if (question.kind == QuestionKind::WhatLength) toDo = {"export.sheet.working"};
    placePair(block, question,
              {{{"export.sheet.before", question.shown, scene::Showing::Question}, toDo}});
    paper_.add(block);
  }

  void addAnswer(const Question& question, std::size_t number) {
    Block block = headed(question, number);
    block.paragraph(question.answer, Font::SansBold, bodySize, theme_.good);
    block.paragraph(question.why, Font::Sans, bodySize, theme_.text);
    block.skip(4);
    if (question.topic != Topic::Tables) {
      placeAlone(block, question, {"export.sheet.after", question.last});
    } else if (question.kind != QuestionKind::WhatLength) {
      placePair(block, question,
                {{{"export.sheet.before", question.shown}, {"export.sheet.after", question.last}}});
    }
    paper_.add(block);
  }

  TableShape shapeAt(const Question& question, Step step) {
    replay_.seek(step);
    return replay_.table(question.table)->shape();
  }

  // Side by side, or one above the other where the table needs the page's width.
  void placePair(Block& block, const Question& question, const std::array<Diagram, 2>& diagrams) {
    const TableShape shape = shapeAt(question, question.shown);
    const bool stacked = std::max(shape.arraySize, shape.nodeCount) > mostPlacesSideBySide;
    const float width = stacked ? pageTextWidth : (pageTextWidth - diagramGap) / 2;
    const float height = stacked ? diagramHeight * 1.5F : diagramHeight;
    scene::Rect frame{0, diagramTitleHeight, width, height};
    placeDiagram(block, question, diagrams[0], frame);
    if (stacked) block.skip(diagramTitleHeight + height + 4);
    frame.left = pageTextWidth - width;
    placeDiagram(block, question, diagrams[1], frame);
    block.skip(diagramTitleHeight + height);
  }

  void placeAlone(Block& block, const Question& question, const Diagram& diagram) {
    placeDiagram(block, question, diagram, {0, diagramTitleHeight, pageTextWidth, wholeViewHeight});
    block.skip(diagramTitleHeight + wholeViewHeight);
  }

  void placeDiagram(Block& block, const Question& question, const Diagram& diagram,
                    scene::Rect frame) {
    block.place(note({frame.left, 6}, text_[diagram.title], Font::Sans, tinySize, Align::Left));
    block.place(scene::Box{frame, 4, {}, {theme_.border, 0.7F}});
    if (diagram.step == Step{}) return;
    replay_.seek(diagram.step);
    const scene::View view{
        .width = frame.width / diagramScale, .height = frame.height / diagramScale, .board = false};
    const scene::Subject subject{replay_,         nullptr, question.table, 1,
                                 diagram.showing, {},      question.topic};
    block.place({buildScene(subject, view, {theme_, text_, storyboard_.painter}).shapes,
                 frame.corner(), diagramScale});
  }

  const Storyboard& storyboard_;
  const Text& text_;
  const scene::Theme& theme_;
  Replay replay_;
  A4Pages paper_;
};

std::vector<Question> questionsFor(const Storyboard& storyboard) {
  constexpr std::size_t mostCandidates = 400;
  const Request& request = storyboard.request;
  Quiz quiz(storyboard.trace, request.topic);
  std::vector<Question> candidates;
  if (!request.steps && !request.table) {
    candidates = quiz.worksheet(mostCandidates, storyboard.text);
  } else {
    for (const Step step : storyboard.steps) {
      if (candidates.size() == mostCandidates || !storyboard.reached(0, 1)) break;
      if (auto question = quiz.before(step, storyboard.text))
        candidates.push_back(std::move(*question));
    }
  }
  return withoutGiveaways(storyboard.trace, std::move(candidates), request.questions);
}

}  // namespace

Result<> writeWorksheet(const Storyboard& storyboard, const std::filesystem::path& keyFile) {
  const std::vector<Question> questions = questionsFor(storyboard);
  if (Result<> going = storyboard.reached(0, 1); !going) return going;
  if (questions.empty()) return Failure{storyboard.text["export.sheet.no_questions"]};
  const std::string title = storyboard.title();
  const Result<> written =
      writePdf(storyboard.request.output, title, Worksheet{storyboard}.withQuestions(questions));
  return written ? writePdf(keyFile, title, Worksheet{storyboard}.withAnswers(questions)) : written;
}

}  // namespace moonscope::figure
