// `assign` and `mark` in the window.
#include <fmt/format.h>

#include <sstream>

#include "app/homework/assign.h"
#include "app/homework/exercise_files.h"
#include "app/homework/mark.h"
#include "app/workbench/actions/menus.h"
#include "app/workbench/actions/saving.h"
#include "app/workbench/actions/teach_menu.h"
#include "core/platform/files.h"
#include "core/text/typed.h"

namespace moonscope::window {
namespace {

namespace fs = std::filesystem;

using Sentences = Result<std::vector<std::string>>;

// A failure brings the form back, as it was filled in.
Result<> startHomework(Workbench& bench, std::string_view label, const std::optional<Form>& form,
                       const std::function<Sentences(const ProgressCallback&)>& work) {
  if (bench.tasks().find(TaskKind::Export) != nullptr)
    return Failure{bench.text()["window.export_busy"]};
  bench.tasks().start(TaskKind::Export, bench.text()[label], [&bench, form, work](Task& task) {
    return [&bench, form, done = work([&](double share) { return task.report(share); })] {
      if (done) {
        bench.overlay() = Report{bench.text()["homework.heading"], *done};
      } else if (form) {
        bench.overlay().emplace<Form>(*form).error = done.failure().message;
      } else {
        bench.notices().report(done.failure());
      }
    };
  });
  return {};
}

fs::path typedPath(std::string_view typed, const fs::path& folder) {
  typed = trimmed(typed);
  return typed.starts_with("~/") ? homeFolder() / typed.substr(2) : folder / typed;
}

// A file is looked for beside the class list.
std::vector<std::string> exercisesTyped(const std::string& typed, const fs::path& folder) {
  const std::vector<std::string> bundled = homework::bundledExercises();
  std::vector<std::string> names;
  std::istringstream list{typed};
  for (std::string piece; std::getline(list, piece, ',');) {
    const std::string name{trimmed(piece)};
    if (name.empty()) continue;
    names.push_back(std::ranges::count(bundled, name) > 0 ? name
                                                          : typedPath(name, folder).string());
  }
  return names;
}

void askHowToAssign(Workbench& bench, const fs::path& classList) {
  const Text& text = bench.text();
  const LuaVersion version = bench.options().version;
  Form form{text("homework.form.title", fmt::arg("version", versionName(version))),
            text["homework.form.confirm"]};
  const fs::path beside = classList.parent_path();
  const auto folder =
      form.addParagraph(text["homework.form.folder"], (beside / "homework").string(), 1);
  const auto exercises =
      form.addParagraph(text["homework.form.exercises"],
                        fmt::to_string(fmt::join(homework::bundledExercises(), ", ")), 3);
  const auto seed = form.addField(text["homework.form.seed"], "1");
  const auto encoding =
      form.addField(text["homework.form.encoding"], homework::AssignRequest{}.encoding);
  const fs::path open = bench.lesson() != nullptr ? bench.lesson()->file : bench.script().file;
  const auto withOpen = open.empty() || bench.script().isTrace || bench.script().edited()
                            ? Form::SwitchId{}
                            : form.addSwitch({text("homework.form.with_open",
                                                   fmt::arg("name", bench.script().name))});
  const auto practice = form.addSwitch({text["homework.form.practice"]});
  const auto print = form.addSwitch({text["homework.form.print"]});
  form.submit = [=, &bench](const Form& filled) -> Result<> {
    homework::AssignRequest request{exercisesTyped(filled.field(exercises).editor.bytes(), beside),
                                    classList,
                                    std::string{trimmed(filled.field(encoding).editor.bytes())},
                                    typedPath(filled.field(folder).editor.bytes(), beside),
                                    filled.isOn(practice),
                                    filled.isOn(print)};
    if (filled.isOn(withOpen)) request.exercises.push_back(open);
    RunOptions options{.version = version, .limits = homework::usualLimits};
    if (Result<> read = readNumber(filled.field(seed), 0U, UINT32_MAX, bench.text(), options.seed);
        !read)
      return read;
    return startHomework(
        bench, "homework.assigning", filled,
        [request, options, words = bench.text()](const ProgressCallback& progress) {
          return assign(request, options, words, progress);
        });
  };
  bench.overlay() = std::move(form);
}

void askWhereMarksGo(Workbench& bench, const fs::path& folder, const fs::path& handIns) {
  const auto markInto = [=, &bench](const fs::path& file) {
    return startHomework(
        bench, "homework.marking", std::nullopt,
        [=, text = bench.text()](const ProgressCallback& progress) -> Sentences {
          Result<homework::Marks> marks = homework::mark(
              {folder, handIns, file}, {.limits = homework::usualLimits}, text, progress);
          if (!marks) return marks.failure();
          if (const Result<> written = writeBytes(file, marks->csv); !written)
            return written.failure();
          marks->report.insert(marks->report.begin() + 1,
                               text("homework.wrote_marks", fmt::arg("file", file.string())));
          return marks->report;
        });
  };
  choosePath(bench, bench.text()["homework.choose_marks"], FileChooser::Purpose::Save,
             folder / "teacher/marks.csv", markInto);
}

void askWhatToMark(Workbench& bench) {
  const auto withFolder = [&bench](const fs::path& folder) -> Result<> {
    if (const auto found = homework::loadAssignment(folder, bench.text()); !found)
      return found.failure();
    choosePath(bench, bench.text()["homework.choose_hand_ins"], FileChooser::Purpose::Folder,
               folder.parent_path() / "", [&bench, folder](const fs::path& handIns) {
                 askWhereMarksGo(bench, folder, handIns);
                 return Result<>{};
               });
    return {};
  };
  choosePath(bench, bench.text()["homework.choose_folder"], FileChooser::Purpose::Folder,
             bench.script().folder / "", withFolder);
}

void askForClassList(Workbench& bench) {
  choosePath(bench, bench.text()["homework.choose_list"], FileChooser::Purpose::ClassList,
             bench.script().folder / "", [&bench](const fs::path& file) -> Result<> {
               if (std::error_code missing; !exists(file, missing))
                 return Failure{bench.text()("homework.no_file", fmt::arg("file", file.string()))};
               askHowToAssign(bench, file);
               return {};
             });
}

}  // namespace

std::vector<MenuItem> homeworkItems(Workbench& bench) {
  return {{bench.text()["homework.assign_item"], [&bench] { askForClassList(bench); }},
          {bench.text()["homework.mark_item"], [&bench] { askWhatToMark(bench); }}};
}

}  // namespace moonscope::window
