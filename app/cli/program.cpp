#include "app/cli/program.h"

#include "app/cli/commands.h"
#include "app/cli/selection.h"
#include "app/cli/terminal.h"
#include "app/window/linux/desktop.h"
#include "core/platform/paths.h"

namespace moonscope::cli {
namespace {

Result<> runWindow(const Invocation& invocation, std::optional<Language> language) {
  window::Launch launch{std::nullopt, invocation.options, !invocation.versions.empty(), language};
  launch.seedGiven = invocation.seed.has_value();
  if (!invocation.files.empty()) launch.file = invocation.files.front();
  return window::run(launch);
}

Result<> runTrace(Session& session) {
  const Result<SharedTrace> trace = session.trace();
  if (!trace) return trace.failure();
  return session.deliverUnescaped([&](std::ostream& out, const ProgressCallback& progress) {
    return writeJson(**trace, out, progress);
  });
}

Result<> runRender(Session& session, const std::optional<Lesson>& lesson) {
  const Invocation& invocation = session.invocation;
  figure::Request request = invocation.figure;
  request.output = *invocation.output;
  request.topic = invocation.topics.front();
  const bool asksForSteps = invocation.steps || invocation.table || invocation.topicsGiven ||
                            request.worksheet || !request.caption ||
                            figure::formatOf(request.output) == figure::Format::Gif;
  if (lesson && !asksForSteps) request.lesson = std::make_shared<Lesson>(*lesson);
  if (const auto notes = lessonNotesOf(invocation.files.front()); notes && !lesson && !asksForSteps)
    session.report({session.text("lesson.render_notes", fmt::arg("file", notes->string()))});
  if (Result<> sensible = figure::checkRequest(request, session.text); !sensible) return sensible;
  const Result<Selection> selection = select(session);
  if (!selection) return selection.failure();
  if (request.topic == Topic::Tables) request.table = selection->table;
  if (showsGraph(request.topic) && selection->table)
    request.selected = Value::table(selection->table);
  if (invocation.steps) request.steps = selection->steps;
  if (selection->trace->lastStep() == Step{}) return session.lacking(session.text["cli.no_steps"]);
  return session.produce([&](const ProgressCallback& progress) -> Result<> {
    const auto files = figure::exportFigure(selection->trace, request, session.text, progress);
    if (!files) return files.failure();
    if (request.worksheet) {
      complain(session.text("export.sheet.wrote_key", fmt::arg("key", files->back().string())));
    } else if (files->size() > 1) {
      complain(session.text.counted("cli.wrote_files", files->size(),
                                    fmt::arg("first", files->front().string()),
                                    fmt::arg("last", files->back().string())));
    }
    return {};
  });
}

Result<> runVersions(Session& session) {
  std::string list;
  for (const LuaVersion version : allVersions) {
    const Result<std::string> release = installedRelease(version);
    const bool isDefault = version == RunOptions{}.version;
    const std::string state =
        release ? session.text(isDefault ? "cli.versions.default" : "cli.versions.present",
                               fmt::arg("release", *release))
                : session.text("cli.versions.missing", fmt::arg("why", release.failure().message));
    list += fmt::format("{}  {}\n", versionName(version), state);
  }
  return session.deliver([&](std::ostream& out) { out << list; });
}

// A lesson's notes stand for its script, with the version, seed and topic that it names.
std::optional<Lesson> adoptLesson(Invocation& invocation, const Text& text) {
  const Command command = invocation.command;
  if (command == Command::Window || command == Command::Check || invocation.files.size() != 1 ||
      !holdsLessonNotes(invocation.files.front()))
    return std::nullopt;
  const Result<Lesson> lesson = loadLesson(invocation.files.front(), text.language());
  if (!lesson) return std::nullopt;  // opening it says why
  if (invocation.versions.empty()) invocation.options.version = lesson->preferred;
  if (!invocation.seed) invocation.options.seed = lesson->seed;
  const bool tellsSteps = command == Command::Render || command == Command::Explain;
  if (tellsSteps && !invocation.topicsGiven && !invocation.table) {
    invocation.topics = {lesson->topic};
    invocation.options.topics.add(lesson->topic);
  }
  return *lesson;
}

Result<> runCommand(Session& session, std::optional<Language> language,
                    const std::optional<Lesson>& lesson) {
  if (Result<> safe = session.checkOutput(); !safe) return safe;
  switch (session.invocation.command) {
    case Command::Trace:
      return runTrace(session);
    case Command::Layout:
      return runLayout(session);
    case Command::Explain:
      return runExplain(session);
    case Command::Profile:
      return runProfile(session);
    case Command::Compare:
      return runCompare(session);
    case Command::Why:
      return runWhy(session);
    case Command::Render:
      return runRender(session, lesson);
    case Command::Check:
      return runCheck(session);
    case Command::Assign:
      return runAssign(session);
    case Command::Mark:
      return runMark(session);
    case Command::Versions:
      return runVersions(session);
    case Command::Window:
      break;
  }
  return runWindow(session.invocation, language);
}

ExitStatus refuse(const Failure& failure) {
  complain(failure.message);
  return ExitStatus::BadInput;
}

ExitStatus runWords(const std::vector<std::string>& words) {
  const std::optional<Language> language = languageIn(words);
  const Result<Text> text =
      Text::load(assetsFolder(), language.value_or(languageOfLocale(localeName())));
  if (!text) return refuse(text.failure());
  auto parsed = parseInvocation(words, *text);
  if (!parsed) return refuse(parsed.failure());

  if (const auto* reply = std::get_if<Reply>(&*parsed)) {
    const Invocation plain;
    const Session session(plain, *text);
    return session.finish(session.deliver([&](std::ostream& out) { out << reply->text; }));
  }
  auto& invocation = std::get<Invocation>(*parsed);
  const std::optional<Lesson> lesson = adoptLesson(invocation, *text);
  Session session(invocation, *text);
  try {
    return session.finish(runCommand(session, language, lesson));
  } catch (const std::bad_alloc&) {
    return refuse({endingWithRemedy(
        *text, {.ending = Ending::MemoryLimit, .full = Overflow::System, .limit = 0})});
  }
}

}  // namespace

ExitStatus runProgram(const std::vector<std::string>& words) {
  guardFilesFromSignals();
  // Catching also unwinds, which removes a half-written file.
  try {
    return runWords(words);
  } catch (const std::exception& fault) {
    return refuse({fmt::format("internal error: {}", fault.what())});
  }
}

}  // namespace moonscope::cli
