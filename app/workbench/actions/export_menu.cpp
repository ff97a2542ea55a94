// The Export menu: which steps, which file, and then the work, with progress.
#include "app/export/export.h"
#include "app/workbench/actions/menus.h"
#include "app/workbench/actions/saving.h"
#include "app/workbench/actions/sharing.h"
#include "core/platform/files.h"
#include "core/trace/json.h"

namespace moonscope::window {
namespace {

using Paths = std::vector<std::filesystem::path>;
using Writer = std::function<Result<Paths>(const std::filesystem::path&, const ProgressCallback&)>;

enum class Coverage : std::uint8_t { ThisStep, WholeRun, Worksheet };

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
};

void announce(Workbench& bench, const Result<Paths>& written, const std::stop_token& stop) {
  if (written && bench.browser()) {
    bench.notices().show({downloaded(bench, written->front()), Notice::Kind::Lasting});
  } else if (written && !written->empty()) {
    bench.notices().show({bench.text().counted("window.exported", written->size(),
                                               fmt::arg("file", written->front().string())),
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
  Form::SwitchId caption;
  Form::SwitchId source;
  Form::SwitchId dark;
  if (!worksheet) {
    caption = form.addSwitch({.label = text["window.with_caption"], .on = true});
    source =
        form.addSwitch({.label = text["listing.in_figure"], .on = bench.settings().showsSource});
    dark = form.addSwitch({.label = text["window.dark_theme"],
                           .on = bench.settings().theme == scene::ThemeName::Dark});
  }
  form.submit = [=, &bench, &kind, table = cursor.table(), filter = playback.filter(),
                 exploration = bench.run()->explorer.exploration](const Form& filled) -> Result<> {
    figure::Request request{.table = filled.isOn(oneTable) ? table : TableId{},
                            .worksheet = worksheet,
                            .fromWindow = filter};
    if (!worksheet || hasQuestions(filter.topic)) request.topic = filter.topic;
    request.selected = exploration.selected;
    request.outlook = exploration.outlook;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    Result<> read = readNumber(filled.field(from), 1U, end, bench.text(), first);
    if (read) read = readNumber(filled.field(to), first, end, bench.text(), last);
    if (!read) return read;
    const EventReader events{trace};
    // The ending has the picture of the step before it.
    const Step start = events.nthShown(filter, std::min(first, end - 1));
    request.steps = {start, first == last && !whole ? start : events.nthShown(filter, last)};
    // A browser drops downloads that come in a crowd.
    if (bench.browser() && !whole && first != last)
      return Failure{bench.text()["window.one_still"]};
    if (!worksheet) {
      request.caption = filled.isOn(caption);
      request.source = filled.isOn(source);
      request.theme = filled.isOn(dark) ? scene::ThemeName::Dark : scene::ThemeName::Light;
    }
    askWhereTo(bench, kind.extension,
               [request, trace, words = bench.text()](const auto& path, const auto& progress) {
                 figure::Request named = request;
                 named.output = path;
                 return figure::exportFigure(trace, named, words, progress);
               });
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
    } else if (hasSteps)
      item.action = [&] { askWhichSteps(bench, kind); };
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
