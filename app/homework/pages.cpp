#include "app/homework/pages.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/export/svg.h"
#include "app/homework/pictures.h"
#include "core/text/characters.h"
#include "core/text/literal.h"
#include "core/text/run_text.h"

namespace moonscope::homework {
namespace {

using figure::markupText;
using figure::proseMarkup;

class Page {
 public:
  explicit Page(const Text& text) : text_(text) {}

  std::string words(std::string_view key, const auto&... facts) const {
    return proseMarkup(text_(key, facts...));
  }

  void add(const std::string& markup) { body_ += markup + '\n'; }

  std::string finished(const PageParts& parts, const std::string& title) const {
    return fmt::format(
        fmt::runtime(parts.page), fmt::arg("language", languageCode(text_.language())),
        fmt::arg("colors", figure::colorVariables(scene::themeNamed(scene::ThemeName::Light))),
        fmt::arg("title", markupText(title)), fmt::arg("style", parts.style),
        fmt::arg("body", body_), fmt::arg("shapes", frames_.shapes()),
        fmt::arg("script", parts.script));
  }

  // Up to where its answer goes.
  void beginQuestion(const Problem& problem, std::size_t number, const std::string& attributes) {
    add(fmt::format(R"(<section {}><h2>{}. {} <small>{}</small></h2>)", attributes, number,
                    proseMarkup(problem.title), markupText(runLabel(*problem.trace, text_))));
    if (problem.ask != Ask::Script) add(listing(problem.lines, problem.firstAskedLine));
    add(fmt::format(R"(<p class="prompt">{}</p>)", proseMarkup(problem.prompt)));
    for (const std::string& fact : problem.facts)
      add(fmt::format(R"(<p class="fact">{}</p>)", proseMarkup(fact)));
  }

  static std::string listing(const std::vector<std::string>& lines,
                             std::size_t firstMarked = SIZE_MAX) {
    std::string markup;
    for (std::size_t index = 0; index < lines.size(); ++index)
      markup += fmt::format("<{0}>{1}</{0}>", index + 1 >= firstMarked ? "mark" : "span",
                            markupText(lines[index]));
    return markup.empty() ? "" : "<pre>" + markup + "</pre>";
  }

  void addPicture(const Problem& problem) {
    const scene::Scene scene = questionScene(problem, text_);
    const scene::View view = viewFor(problem);
    std::string markup;
    for (const scene::Shape& shape : scene.shapes) markup += figure::svgElement(shape);
    for (const scene::Target& target : scene.targets) {
      if (problem.ask != Ask::Node || target.place.inArray() ||
          target.table != problem.stretch.table)
        continue;
      const scene::Rect rect = target.rect.inset(-2, -2);
      markup += fmt::format(
          R"(<rect class="target" data-node="{}" role="button" tabindex="0" aria-label="{}" )"
          R"(x="{:.0f}" y="{:.0f}" width="{:.0f}" height="{:.0f}" rx="8"/>)",
          target.place.index, words("homework.page.node", fmt::arg("node", target.place.index)),
          rect.left, rect.top, rect.width, rect.height);
    }
    add(fmt::format(R"(<p class="caption">{3}</p><div class="picture"><svg viewBox="0 0 {0} {1}" )"
                    R"(style="--width:{0}px" {2}>{4}</svg></div>)",
                    view.width, view.height, figure::svgRootAttributes, words("homework.before"),
                    markup));
  }

  void addControls(const Problem& problem) {
    std::string items;
    for (const std::string& item : problem.items)
      items += fmt::format(R"(<button class="item">{}</button>)", markupText(item));
    const auto number = [&](std::string_view key) {
      return fmt::format(
          R"(<label>{} <input inputmode="numeric" autocomplete="off" maxlength="9"></label>)",
          words(key));
    };
    std::string controls;
    switch (problem.ask) {
      case Ask::Node:
        controls = fmt::format(R"(<output data-words="{}"></output>)",
                               words("homework.page.node", fmt::arg("node", "#")));
        break;
      case Ask::Homes:
      case Ask::Places:
        for (std::uint32_t node = 0; node < problem.nodeCount; ++node) {
          controls += fmt::format(R"(<div class="node"><button class="drop">{}</button></div>)",
                                  words("homework.page.node", fmt::arg("node", node)));
        }
        controls = fmt::format(R"(<div class="tray">{}</div><div class="nodes">{}</div>)", items,
                               controls);
        break;
      case Ask::Sizes:
        controls = number("homework.slots") + number("homework.nodes");
        break;
      case Ask::Length:
        controls = number("homework.length");
        break;
      case Ask::Order:
        controls = fmt::format(R"(<div class="tray">{}</div><div class="sequence"></div>)", items);
        break;
      case Ask::Freed:
        controls = fmt::format(R"(<div class="tray">{}<button class="none">{}</button></div>)",
                               items, words("homework.none_freed"));
        break;
      case Ask::Script:
        controls = fmt::format(
            R"(<textarea rows="7" maxlength="20000" spellcheck="false" autocapitalize="off" )"
            R"(autocorrect="off" aria-label="{}"></textarea>)",
            words("export.page.script"));
        break;
    }
    // One stray tap would lose a whole script.
    if (problem.ask != Ask::Script)
      controls += fmt::format(R"(<button class="clear">{}</button>)", words("homework.page.clear"));
    add(fmt::format(R"(<div class="answer"><p class="caption">{}</p>{}</div>)",
                    words(fmt::format("homework.how.{}", nameOf(problem.ask))), controls));
  }

  void addSolution(const Problem& problem) {
    if (problem.ask == Ask::Script) {
      add(fmt::format("<p>{}</p>{}", words("homework.page.model"),
                      listing(problem.lines, problem.firstAskedLine)));
    } else {
      add(fmt::format("<p>{}</p>", words("homework.page.right_answer",
                                         fmt::arg("answer", problem.answerInWords(
                                                                problem.rightAnswer(), text_)))));
    }
    add(replayMarkup(problem, frames_, text_));
  }

 private:
  const Text& text_;
  std::string body_;
  figure::StepperFrames frames_;
};

}  // namespace

Result<PageParts> loadPageParts() {
  return PageParts::load("homework/page.html", "homework/homework.css",
                         {"homework/answers.js", "homework/homework.js"});
}

std::string homeworkPage(const PageParts& parts, const Assignment& assignment,
                         const Student& student, const std::vector<Problem>& problems,
                         const Text& text) {
  Page page{text};
  const bool practises = assignment.isPractice;
  page.add(fmt::format(R"(<p>{}</p><noscript><p class="wrong">{}</p></noscript>)",
                       page.words(practises ? "homework.page.practice_lead" : "homework.page.lead"),
                       page.words("homework.page.no_script")));
  for (std::size_t index = 0; index < problems.size(); ++index) {
    const Problem& problem = problems[index];
    page.beginQuestion(problem, index + 1,
                       fmt::format(R"(data-ask="{}" data-start="{}")", nameOf(problem.ask),
                                   fmt::join(problem.start, " ")));
    if (problem.ask != Ask::Script) page.addPicture(problem);
    page.addControls(problem);
    if (practises) {
      const bool isOpen = problem.ask == Ask::Script;
      page.add(fmt::format(
          R"(<button class="check">{}</button><div class="solution" data-right="{}" hidden>)",
          page.words(isOpen ? "homework.page.show_model" : "homework.page.check"),
          isOpen ? "" : problem.rightAnswer()));
      if (!isOpen) {
        page.add(fmt::format(
            R"(<p class="right" role="status">{}</p><p class="wrong" role="status">{}</p>)",
            page.words("homework.grade.right"), page.words("homework.grade.wrong")));
      }
      page.addSolution(problem);
      page.add("</div>");
    }
    page.add("</section>");
  }
  page.add(fmt::format(
      R"(<p><label>{} <input id="load" type="file"></label></p>)"
      R"(<footer id="paper" data-assignment="{}" data-student="{}" data-name="{}" data-file="{}.answers.json">)"
      R"(<output id="progress" data-words="{}"></output><button id="save">{}</button>)"
      R"(<p id="message" role="status" data-saved="{}" data-changed="{}" data-loaded="{}" data-foreign="{}" )"
      R"(data-replace="{}" data-unkept="{}" data-unfinished="{}"></p></footer>)",
      page.words("homework.page.load"), assignment.id(), student.code, markupText(student.name),
      markupText(student.fileStem()),
      page.words("homework.page.progress", fmt::arg("answered", "#"),
                 fmt::arg("count", problems.size())),
      page.words("homework.page.save"), page.words("homework.page.saved"),
      page.words("homework.page.changed"), page.words("homework.page.loaded"),
      page.words("homework.page.foreign"), page.words("homework.page.replace"),
      page.words("homework.page.unkept"),
      page.words("homework.page.unfinished", fmt::arg("numbers", "#"))));
  return page.finished(parts,
                       text(practises ? "homework.page.practice_title" : "homework.page.title",
                            fmt::arg("name", student.label())));
}

std::string feedbackPage(const PageParts& parts, const Student& student,
                         const std::vector<Problem>& problems,
                         const std::vector<MarkedAnswer>& answers, const Text& text) {
  // By ordinal(Grade).
  constexpr std::array grades{"right", "wrong", "blank"};
  constexpr std::size_t longestScript = 20'000;
  Page page{text};
  page.add(fmt::format(
      R"(<p id="total" class="prompt">{}</p>)",
      page.words(problems.empty() ? "homework.page.nothing" : "homework.page.total",
                 fmt::arg("right", std::ranges::count(answers, Grade::Right, &MarkedAnswer::grade)),
                 fmt::arg("count", problems.size()))));
  for (std::size_t index = 0; index < problems.size(); ++index) {
    const Problem& problem = problems[index];
    const MarkedAnswer& answer = answers[index];
    const char* grade = grades.at(ordinal(answer.grade));
    page.beginQuestion(problem, index + 1, fmt::format(R"(data-grade="{}")", grade));
    page.add(fmt::format(R"(<p class="{}">{}</p>)", grade,
                         page.words(fmt::format("homework.grade.{}", grade))));
    if (answer.grade != Grade::Blank && problem.ask == Ask::Script) {
      page.add(fmt::format("<p>{}</p>{}", page.words("homework.page.your_script"),
                           Page::listing(linesOf(beginningOf(answer.given, longestScript)))));
      if (!answer.why.empty())
        page.add("<p>" + page.words("homework.page.why_not", fmt::arg("cause", answer.why)) +
                 "</p>");
    } else if (answer.grade != Grade::Blank) {
      page.add("<p>" +
               page.words("homework.page.your_answer",
                          fmt::arg("answer", problem.answerInWords(answer.given, text))) +
               "</p>");
    }
    if (answer.grade != Grade::Right) page.addSolution(problem);
    page.add("</section>");
  }
  return page.finished(parts,
                       text("homework.page.feedback_title", fmt::arg("name", student.label())));
}

std::string summaryPage(const PageParts& parts, const std::string& headline,
                        const std::vector<QuestionTally>& tallies,
                        const std::vector<std::string>& remarks, const Text& text) {
  Page page{text};
  page.add(
      fmt::format(R"(<p class="prompt">{}</p><section><h2>{}</h2><table><tr><th></th><th></th>)"
                  "<th>{}</th><th>{}</th><th>{}</th></tr>",
                  proseMarkup(headline), page.words("homework.page.hardest"),
                  page.words("homework.column.right"), page.words("homework.column.wrong"),
                  page.words("homework.column.blank")));
  for (const QuestionTally& tally : tallies) {
    const auto& [right, wrong, blank] = tally.grades;
    page.add(fmt::format(R"(<tr><td>{}. {}</td><td><meter value="{}" max="{}"></meter></td>)"
                         "<td>{}</td><td>{}</td><td>{}</td></tr>",
                         tally.number, proseMarkup(tally.title), right, right + wrong + blank,
                         right, wrong, blank));
  }
  page.add("</table></section>");
  if (!remarks.empty()) page.add("<section><h2>" + page.words("homework.page.files") + "</h2>");
  for (const std::string& remark : remarks) page.add("<p>" + proseMarkup(remark) + "</p>");
  if (!remarks.empty()) page.add("</section>");
  return page.finished(parts, text["homework.page.summary_title"]);
}

}  // namespace moonscope::homework
