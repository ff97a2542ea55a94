// The Export menu: which steps, which file, and then the work, with progress.
#include <fmt/format.h>

#include "app/export/export.h"
#include "app/export/lesson_pages.h"
#include "app/workbench/actions/menus.h"
#include "app/workbench/actions/saving.h"
#include "app/workbench/actions/sharing.h"
#include "app/workbench/wording.h"
#include "core/platform/files.h"
#include "core/trace/json.h"

namespace moonscope::window {
namespace {

using Paths = std::vector<std::filesystem::path>;
using Writer = std::function<Result<Paths>(const std::filesystem::path&, const ProgressCallback&)>;

enum class Coverage : std::uint8_t { ThisStep, WholeRun, Worksheet, Lesson };

struct ExportKind {
  std::string_view name;
  std::string_view extension;
  Coverage coverage = Coverage::ThisStep;
  bool needsDesktop = false;
};

constexpr std::array exportKinds{
    ExportKind{"window.export_png", ".png"},
    ExportKind{"window.export_svg", ".svg"},
    ExportKind{"window.export_pdf", ".pdf", Coverage::ThisStep, true},
    ExportKind{"window.export_gif", ".gif", Coverage::WholeRun, true},
    ExportKind{"window.export_html", ".html", Coverage::WholeRun},
    ExportKind{"window.export_worksheet", ".pdf", Coverage::Worksheet, true},
    ExportKind{"lesson.export_slides", ".pdf", Coverage::Lesson, true},
    ExportKind{"lesson.export_page", ".html", Coverage::Lesson},
};

void announce(Workbench& bench, const Result<Paths>& written, const std::stop_token& stop) {
  if (written && bench.browser()) {
    bench.notices().show({downloaded(bench, written->front()), Notice::Kind::Lasting});
  } else if (written && !written->empty()) {
    const bool hasKey = written->size() == 2 && written->back().extension() == ".pdf";
    bench.notices().show(
        {bench.text().counted("window.exported", hasKey ? 1 : written->size(),
                              fmt::arg("file", written->front().string())) +
             (hasKey ? '\n' + bench.text()("export.sheet.wrote_key",
                                           fmt::arg("key", written->back().string()))
                     : ""),
         Notice::Kind::Lasting});
  } else if (stop.stop_requested()) {
    bench.tell("window.export_cancelled");
  } else if (!written) {
    bench.notices().report(written.failure());
  }
}

void askWhereTo(Workbench& bench, std::string_view extension, const Writer& write) {
  const std::string name =
      std::filesystem::path{bench.script().name}.stem().string() + std::string{extension};
  chooseFile(
      bench, bench.text()["window.export"], name, [&bench, write](const auto& path) -> Result<> {
        if (bench.tasks().find(TaskKind::Export) != nullptr)
          return Failure{bench.text()["window.export_busy"]};
        bench.notices().dismiss();
        bench.tasks().start(
            TaskKind::Export, bench.text()["window.exporting"], [&bench, write, path](Task& task) {
              const Result<Paths> written =
                  write(path, [&](double done) { return task.report(done); });
              return [&bench, written, stop = task.stopToken()] { announce(bench, written, stop); };
            });
        return {};
      });
}

void exportTrace(Workbench& bench) {
  askWhereTo(bench, ".json",
             [trace = bench.run()->trace](const auto& path, const auto& progress) -> Result<Paths> {
               const Result<> written = writeWhole(
                   path, [&](std::ostream& out) { return writeJson(*trace, out, progress); });
               if (!written) return written.failure();
               return Paths{path};
             });
}

// The fields and switches for a figure's look, each only where its format has a use for it.
class LookFields {
 public:
  LookFields(const Workbench& bench, const ExportKind& kind, Form& form) {
    const Text& text = bench.text();
    const figure::Request usual;
    const bool isGif = kind.extension == ".gif";
    if (kind.coverage == Coverage::Worksheet) {
      questions_ = form.addField(text["window.most_questions"], std::to_string(usual.questions));
      return;
    }
    if (isGif || kind.extension == ".png") {
      width_ = form.addField(text["window.width_field"],
                             std::to_string(isGif ? figure::usualGifWidth : figure::usualPngWidth));
    }
    if (isGif) speed_ = form.addField(text["window.speed_field"], fmt::to_string(usual.speed));
    if (kind.coverage != Coverage::Lesson)
      caption_ = form.addSwitch({.label = text["window.with_caption"], .on = true});
    source_ =
        form.addSwitch({.label = text["listing.in_figure"], .on = bench.settings().showsSource});
    dark_ = form.addSwitch({.label = text["window.dark_theme"],
                            .on = bench.settings().theme == scene::ThemeName::Dark});
  }

  Result<> readInto(figure::Request& request, const Form& form, const Text& text) const {
    request.caption = !caption_ || form.isOn(caption_);
    request.source = form.isOn(source_);
    request.theme = form.isOn(dark_) ? scene::ThemeName::Dark : scene::ThemeName::Light;
    const auto read = [&](Form::FieldId id, auto range, auto& into) {
      return readNumber(form.field(id), range.first, range.second, text, into);
    };
    Result<> valid;
    if (questions_) valid = read(questions_, figure::questionsRange, request.questions);
    if (width_) valid = read(width_, figure::widthRange, request.width.emplace());
    if (valid && speed_) valid = read(speed_, figure::speedRange, request.speed);
    return valid ? figure::checkRequest(request, text) : valid;
  }

 private:
  Form::FieldId width_;
  Form::FieldId speed_;
  Form::FieldId questions_;
  Form::SwitchId caption_;
  Form::SwitchId source_;
  Form::SwitchId dark_;
};

figure::Request requestFor(const ExportKind& kind) {
  return {.output = fmt::format("figure{}", kind.extension),
          .worksheet = kind.coverage == Coverage::Worksheet};
}

void exportAs(Workbench& bench, const SharedTrace& trace, const figure::Request& request) {
  askWhereTo(bench, request.output.extension().string(),
             [request, trace, words = bench.text()](const auto& path, const auto& progress) {
               figure::Request named = request;
               named.output = path;
               return figure::exportFigure(trace, named, words, progress);
             });
}

void askHowLessonLooks(Workbench& bench, const ExportKind& kind) {
  const auto lesson = std::make_shared<const Lesson>(*bench.lesson());
  const SharedTrace trace = bench.run()->trace;
  if (!trace->info.topics.has(lesson->topic)) {
    return bench.notices().report(Failure{bench.text()(
        "lesson.other_view", fmt::arg("view", topicName(bench.text(), lesson->topic)))});
  }
  if (const auto pages = figure::pagesOf(*lesson, trace, bench.text()); !pages)
    return bench.notices().report(pages.failure());
  Form form{bench.text()[kind.name], bench.text()["window.export"]};
  const LookFields look{bench, kind, form};
  form.submit = [=, &bench, &kind](const Form& filled) {
    figure::Request request = requestFor(kind);
    request.topic = lesson->topic;
    request.lesson = lesson;
    Result<> read = look.readInto(request, filled, bench.text());
    if (read) exportAs(bench, trace, request);
    return read;
  };
  bench.overlay() = std::move(form);
}

void askWhichSteps(Workbench& bench, const ExportKind& kind) {
  const Text& text = bench.text();
  const SharedTrace trace = bench.run()->trace;
  const Cursor& cursor = bench.run()->playback.lead();
  const bool whole = kind.coverage != Coverage::ThisStep;
  const bool worksheet = kind.coverage == Coverage::Worksheet;
  Form form{text[kind.name], text["window.export"]};
  const Playback& playback = bench.run()->playback;
  const std::uint32_t end = playback.length();
  const auto from =
      form.addField(text["window.first_step"], grouped(whole ? 1 : playback.position()));
  const auto to =
      form.addField(text["window.last_step"], grouped(whole ? end : playback.position()));
  const bool onOtherTable =
      cursor.moment() != nullptr && cursor.table() != cursor.moment()->operation.table;
  const auto oneTable =
      showsGraph(playback.topic()) && !worksheet
          ? Form::SwitchId{}
          : form.addSwitch({.label = text["window.only_this_table"], .on = onOtherTable});
  const LookFields look{bench, kind, form};
  form.submit = [=, &bench, &kind, table = cursor.table(), filter = playback.filter(),
                 exploration = bench.run()->explorer.exploration](const Form& filled) -> Result<> {
    figure::Request request = requestFor(kind);
    request.table = filled.isOn(oneTable) ? table : TableId{};
    request.fromWindow = filter;
    if (!worksheet || hasQuestions(filter.topic)) request.topic = filter.topic;
    request.selected = exploration.selected;
    request.outlook = exploration.outlook;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    Result<> read = readNumber(filled.field(from), 1U, end, bench.text(), first);
    if (read) read = readNumber(filled.field(to), first, end, bench.text(), last);
    if (read) read = look.readInto(request, filled, bench.text());
    if (!read) return read;
    const EventReader events{trace};
    // The ending has the picture of the step before it.
    const Step start = events.nthShown(filter, std::min(first, end - 1));
    request.steps = {start, first == last && !whole ? start : events.nthShown(filter, last)};
    // A browser drops downloads that come in a crowd.
    if (bench.browser() && !whole && first != last)
      return Failure{bench.text()["window.one_still"]};
    exportAs(bench, trace, request);
    return {};
  };
  bench.overlay() = std::move(form);
}

}  // namespace

void openExportMenu(Workbench& bench, Point at) {
  const bool hasSteps = bench.run() && bench.run()->playback.step() != Step{};
  Menu menu{at};
  for (const ExportKind& kind : exportKinds) {
    MenuItem& item =
        menu.items.emplace_back(MenuItem{bench.text()[kind.name], {}, std::string{kind.extension}});
    if (kind.needsDesktop && bench.browser()) {
      item.hint = bench.text()["window.desktop_only"];
    } else if (kind.coverage != Coverage::Lesson) {
      if (hasSteps) item.action = [&] { askWhichSteps(bench, kind); };
    } else if (bench.run() && bench.lesson() != nullptr) {
      item.action = [&] { askHowLessonLooks(bench, kind); };
    }
  }
  menu.items.push_back(startingGroup({bench.text()["window.export_trace"], {}, ".json"}));
  if (bench.run()) menu.items.back().action = [&] { exportTrace(bench); };
  menu.items.push_back(startingGroup(
      bench.browser()
          ? MenuItem{bench.text()["window.copy_link"], [&] { copyLink(bench); }}
          : MenuItem{bench.text()["window.save_page"], [&] { savePageForClass(bench); }, ".html"}));
  bench.overlay() = std::move(menu);
}

}  // namespace moonscope::window
