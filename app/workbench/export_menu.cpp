// The Export menu: which steps, which file, and then the work, with progress.
#include "app/export/export.h"
#include "app/workbench/documents.h"
#include "app/workbench/menus.h"
#include "app/workbench/running.h"
#include "app/workbench/task.h"
#include "app/workbench/wording.h"
#include "core/record/files.h"

namespace moonscope::window {
namespace {

using Paths = std::vector<std::filesystem::path>;
using Writer = std::function<Result<Paths>(const std::filesystem::path&, const ProgressCallback&)>;

enum class Coverage : std::uint8_t { ThisStep, WholeRun };

struct ExportKind {
  std::string_view name;
  std::string_view extension;
  Coverage coverage = Coverage::ThisStep;
  bool worksheet = false;
};

constexpr std::array exportKinds{
    ExportKind{"window.export_png", ".png"},
    ExportKind{"window.export_svg", ".svg"},
    ExportKind{"window.export_pdf", ".pdf"},
    ExportKind{"window.export_gif", ".gif", Coverage::WholeRun},
    ExportKind{"window.export_html", ".html", Coverage::WholeRun},
    ExportKind{"window.export_worksheet", ".pdf", Coverage::WholeRun, true},
};

void announce(Workbench& bench, const Result<Paths>& written, bool cancelled) {
  if (written && !written->empty()) {
    bench.notice = Notice{bench.text.counted("window.exported", written->size(),
                                             fmt::arg("file", written->front().string())),
                          Notice::Kind::Lasting};
  } else if (cancelled) {
    bench.notice = Notice{bench.text["window.export_cancelled"]};
  } else if (!written) {
    bench.report(written.failure());
  }
}

void askWhereTo(Workbench& bench, std::string_view extension, const Writer& write) {
  const std::string name =
      std::filesystem::path{bench.sheet.name}.stem().string() + std::string{extension};
  chooseFile(
      bench, bench.text["window.export"], name, [&bench, write](const auto& path) -> Result<> {
        if (bench.task(Job::Export) != nullptr) return Failure{bench.text["window.export_busy"]};
        bench.notice.reset();
        bench.start(Job::Export, bench.text["window.exporting"], [&bench, write, path](Task& task) {
          const Result<Paths> written = write(path, [&](double done) { return task.report(done); });
          return [&bench, written, cancelled = task.stopToken().stop_requested()] {
            announce(bench, written, cancelled);
          };
        });
        return {};
      });
}

void exportTrace(Workbench& bench) {
  askWhereTo(bench, ".json",
             [trace = bench.run->trace](const auto& path, const auto& progress) -> Result<Paths> {
               const Result<> written = writeWhole(
                   path, [&](std::ostream& out) { return writeJson(*trace, out, progress); });
               if (!written) return written.failure();
               return Paths{path};
             });
}

void askWhichSteps(Workbench& bench, const ExportKind& kind) {
  const Text& text = bench.text;
  const SharedTrace trace = bench.run->trace;
  const Cursor& cursor = bench.run->playback.lead();
  const bool whole = kind.coverage == Coverage::WholeRun;
  Form form{text[kind.name], text["window.export"]};
  form.addField(text["window.first_step"], grouped(whole ? 1 : cursor.step().number));
  form.addField(text["window.last_step"],
                grouped((whole ? trace->lastStep() : cursor.step()).number));
  const bool onOtherTable =
      cursor.moment() != nullptr && cursor.table() != cursor.moment()->operation.table;
  form.switches.push_back({text["window.only_this_table"], "", onOtherTable});
  if (!kind.worksheet) {
    form.switches.push_back({text["window.with_caption"], "", true});
    form.switches.push_back(
        {text["window.dark_theme"], "", bench.settings.theme == scene::ThemeName::Dark});
  }
  form.submit = [&bench, &kind, trace, table = cursor.table(),
                 topic = cursor.topic](const Form& filled) -> Result<> {
    const std::uint32_t end = trace->lastStep().number;
    figure::Request request{.table = filled.switches[0].on ? table : TableId{},
                            .worksheet = kind.worksheet,
                            .fromWindow = true};
    if (!kind.worksheet) request.topic = topic;
    auto& [first, last] = request.steps.emplace();
    Result<> read = readNumber(filled.fields[0], 1U, end, bench.text, first.number);
    if (read) read = readNumber(filled.fields[1], first.number, end, bench.text, last.number);
    if (!read) return read;
    if (!kind.worksheet) {
      request.caption = filled.switches[1].on;
      request.theme = filled.switches[2].on ? scene::ThemeName::Dark : scene::ThemeName::Light;
    }
    askWhereTo(bench, kind.extension,
               [request, trace, words = bench.text](const auto& path, const auto& progress) {
                 figure::Request named = request;
                 named.output = path;
                 return figure::exportFigure(trace, named, words, progress);
               });
    return {};
  };
  bench.overlay = std::move(form);
}

}  // namespace

void openExportMenu(Workbench& bench, Point at) {
  const bool hasSteps = bench.run && bench.run->playback.step() != Step{};
  Menu menu{at};
  for (const ExportKind& kind : exportKinds) {
    MenuItem& item =
        menu.items.emplace_back(MenuItem{bench.text[kind.name], {}, std::string{kind.extension}});
    if (hasSteps) item.action = [&] { askWhichSteps(bench, kind); };
  }
  menu.items.push_back({bench.text["window.export_trace"], {}, ".json", false, true});
  if (bench.run) menu.items.back().action = [&] { exportTrace(bench); };
  bench.overlay = std::move(menu);
}

}  // namespace moonscope::window
