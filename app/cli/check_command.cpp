#include <ostream>

#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/explain/lessons/lesson_check.h"

namespace moonscope::cli {
namespace {

Result<std::string> reportOn(const std::filesystem::path& file, Session& session) {
  const Invocation& invocation = session.invocation;
  const Text& text = session.text;
  Result<Lesson> lesson = loadLesson(lessonNotesOf(file).value_or(file), text.language());
  if (!lesson) return lesson.failure();
  const std::string name = lesson->file.string();
  for (const LuaVersion version : invocation.versions) {
    if (lesson->offers(version)) continue;
    return Failure{
        name + ": " +
        text("window.lesson_versions", fmt::arg("versions", versionList(lesson->versions)))};
  }
  const auto run = [&](const std::string& script, LuaVersion version, Topic topic) {
    RunOptions options = invocation.options;
    options.version = version;
    options.seed = invocation.seed.value_or(lesson->seed);
    options.topics.add(topic);
    return record({lesson->scriptName(), script, absolute(file).parent_path()}, options);
  };
  const LessonReport report = checkLesson(
      *lesson, invocation.versions.empty() ? lesson->versions : invocation.versions, run, text);
  if (report.checked.empty()) return Failure{name + ": " + report.unchecked.front()};
  if (!report.faults.empty()) session.endWith(ExitStatus::ScriptFailed);
  std::string lines;
  for (const std::string& line : report.lines(text)) lines += fmt::format("{}: {}\n", name, line);
  return lines;
}

}  // namespace

Result<> runCheck(Session& session) {
  std::string reports;
  for (const std::filesystem::path& file : session.invocation.files) {
    if (const Result<std::string> report = reportOn(file, session)) {
      reports += *report;
    } else {
      complain(report.failure().message);
      session.endWith(ExitStatus::BadInput);
    }
  }
  return session.deliver([&](std::ostream& out) { out << reports; });
}

}  // namespace moonscope::cli
