#include "app/workbench/actions/teach_menu.h"

#include <algorithm>
#include <sstream>

#include "app/workbench/actions/commands.h"
#include "app/workbench/actions/menus.h"
#include "app/workbench/actions/own_lessons.h"
#include "app/workbench/wording.h"
#include "core/explain/lessons/lesson_check.h"
#include "core/text/characters.h"
#include "core/text/typed.h"

namespace moonscope::window {
namespace {

Form formFor(const Workbench& bench, std::string title) {
  const Text& text = bench.text();
  Form form{std::move(title), text["window.save"], text["lesson.backticks"]};
  const Lesson* lesson = bench.lesson();
  if (lesson != nullptr && !isUsersOwn(*lesson)) form.note += '\n' + text["lesson.becomes_copy"];
  if (lesson != nullptr && bench.script().edited()) form.note += '\n' + text["lesson.saves_edits"];
  return form;
}

// A form may outlast the lesson or the run that it was opened on.
void showForm(Workbench& bench, Form form) {
  form.submit = [&bench, submit = std::move(form.submit), key = bench.script().key,
                 script = bench.script().editor.bytes()](const Form& filled) -> Result<> {
    if (bench.script().key == key && bench.script().editor.bytes() == script) return submit(filled);
    return Failure{bench.text()["lesson.moved_on"]};
  };
  form.beforeDiscarding = bench.text()["lesson.discard"];
  bench.overlay() = std::move(form);
}

Result<> requireWords(const Form::Field& field, const Text& text) {
  if (!trimmed(field.editor.bytes()).empty()) return {};
  return Failure{text("lesson.empty_field", fmt::arg("field", field.label))};
}

Result<std::vector<LuaVersion>> versionsTyped(std::string typed, const Text& text) {
  std::ranges::replace(typed, ',', ' ');
  std::vector<LuaVersion> versions;
  std::istringstream names{typed};
  for (std::string name; names >> name;) {
    const std::optional<LuaVersion> version = parseVersion(name);
    if (!version) return Failure{text["lesson.bad_versions"]};
    if (std::ranges::count(versions, *version) == 0) versions.push_back(*version);
  }
  if (versions.empty()) return Failure{text["lesson.bad_versions"]};
  return versions;
}

enum class Writing : std::uint8_t { NewLesson, OpenLesson };

void askForWords(Workbench& bench, Writing writing) {
  const Text& text = bench.text();
  const Run& run = *bench.run();
  const bool isNew = writing == Writing::NewLesson;
  const Lesson lesson =
      isNew ? Lesson{.minutes = 5, .versions = {run.trace->info.version}} : *bench.lesson();
  Form form = formFor(bench, text[isNew ? "lesson.new_title" : "lesson.words_title"]);
  if (isNew) form.note = text["lesson.backticks"];
  // By ordinal(LessonWords).
  const std::array words{
      form.addParagraph(text["lesson.title"], withBackticks(lesson.title), 1),
      form.addParagraph(text["window.lesson_question"], withBackticks(lesson.question), 3),
      form.addParagraph(text["window.lesson_answer"], withBackticks(lesson.answer), 3),
      form.addParagraph(text["lesson.now_try"], withBackticks(lesson.nowTry), 2)};
  const auto versions = form.addField(text["lesson.versions"], versionList(lesson.versions));
  const auto minutes = form.addField(text["lesson.minutes"], std::to_string(lesson.minutes));
  const bool failed = run.trace->outcome.ending == Ending::ScriptError;
  const auto fails = failed || lesson.endsInError
                         ? form.addSwitch({text["lesson.error_meant"], "", lesson.endsInError})
                         : Form::SwitchId{};
  const auto dropsClaims =
      lesson.hasClaims && !isNew ? form.addSwitch({text["lesson.drop_claims"]}) : Form::SwitchId{};
  const LessonWriter start =
      isNew ? LessonWriter{*run.trace, run.playback.topic(), text.language()} : writerFor(bench);
  form.submit = [=, &bench, &text](const Form& filled) -> Result<> {
    LessonWriter writer = start;
    for (std::size_t index = 0; index < words.size(); ++index) {
      const auto part = convert<LessonWords>(index);
      const Form::Field& field = filled.field(words[index]);
      if (Result<> given = requireWords(field, text); !given && part != LessonWords::NowTry)
        return given;
      writer.setWords(part, std::string{trimmed(field.editor.bytes())});
    }
    const auto offered = versionsTyped(filled.field(versions).editor.bytes(), text);
    if (!offered) return offered.failure();
    writer.setVersions(*offered);
    int length = 0;
    if (Result<> read = readNumber(filled.field(minutes), 0, 600, text, length); !read) return read;
    writer.setMinutes(length);
    writer.setEndsInError(filled.isOn(fails));
    if (filled.isOn(dropsClaims)) writer.removeClaims();
    if (!isNew) return saveLesson(bench, writer);
    return saveNewLesson(bench, writer, filled.field(words.front()).editor.bytes());
  };
  showForm(bench, std::move(form));
}

// Where a stop can be put now, or why none can.
Result<Anchor> anchorHere(const Workbench& bench) {
  const Text& text = bench.text();
  const Lesson& lesson = *bench.lesson();
  const Run& run = *bench.run();
  const Topic topic = run.playback.topic();
  if (bench.stale()) return Failure{text["lesson.run_first"]};
  if (!lesson.offers(run.trace->info.version))
    return Failure{
        text("window.lesson_versions", fmt::arg("versions", versionList(lesson.versions)))};
  if (run.trace->info.seed != lesson.seed)
    return Failure{text("lesson.other_seed", fmt::arg("seed", lesson.seed))};
  if (topic != lesson.topic && (!lesson.stops.empty() || lesson.questionBefore || lesson.answerAt))
    return Failure{text("lesson.other_view", fmt::arg("view", topicName(text, lesson.topic)))};
  if (run.playback.atEnd()) return Failure{text["lesson.at_ending"]};
  const std::optional<Anchor> anchor =
      anchorAt(run.playback.step(), topic, run.playback.lead().events());
  if (!anchor)
    return Failure{text("lesson.no_anchor", fmt::arg("most", grouped(stepsSearchedForStops)))};
  return *anchor;
}

void askAboutStop(Workbench& bench, std::size_t index) {
  const Text& text = bench.text();
  const Lesson& lesson = *bench.lesson();
  const Run& run = *bench.run();
  const bool isNew = index == lesson.stops.size();
  const Result<Anchor> here = anchorHere(bench);
  if (isNew && !here) return bench.notices().report(here.failure());
  const auto found = std::ranges::find(run.guide.route.stops, index, &GuidedStop::index);
  const bool isHere =
      isNew || (here && found != run.guide.route.stops.end() && found->step == run.playback.step());
  Form form = formFor(
      bench,
      isHere ? text("lesson.stop_at", fmt::arg("title", narrationAt(text, run.playback, 0).title))
             : text("lesson.stop_number", fmt::arg("number", index + 1)));
  const auto note = form.addParagraph(text["lesson.note"],
                                      isNew ? "" : withBackticks(lesson.stops[index].note), 5);
  const LuaVersion version = run.trace->info.version;
  const bool wasRestricted = !isNew && lesson.stops[index].versions == std::vector{version};
  const auto restricts =
      lesson.versions.size() > 1 && lesson.offers(version)
          ? form.addSwitch({text("lesson.only_version", fmt::arg("version", versionName(version))),
                            "", wasRestricted})
          : Form::SwitchId{};
  const auto moves =
      here && !isHere ? form.addSwitch({text["lesson.move_here"]}) : Form::SwitchId{};
  const auto removes = isNew ? Form::SwitchId{} : form.addSwitch({text["lesson.remove_stop"]});
  const std::vector<EventField> fields =
      here ? fieldsAt(run.playback.step(), run.playback.lead().events())
           : std::vector<EventField>{};
  form.submit = [=, &bench, &text, start = writerFor(bench),
                 topic = run.playback.topic()](const Form& filled) -> Result<> {
    LessonWriter writer = start;
    if (filled.isOn(removes)) {
      writer.removeStop(index);
      return saveLesson(bench, writer);
    }
    if (Result<> given = requireWords(filled.field(note), text); !given) return given;
    writer.setNote(index, std::string{trimmed(filled.field(note).editor.bytes())});
    if (isHere || filled.isOn(moves)) {
      writer.setTopic(topic);
      writer.moveStop(index, *here, fields);
    }
    if (restricts && filled.isOn(restricts) != wasRestricted)
      writer.restrictStop(index, wasRestricted ? std::nullopt : std::optional{version});
    return saveLesson(bench, writer);
  };
  showForm(bench, std::move(form));
}

// At the run's start or its ending, the page goes back to where it is by default.
void placePage(Workbench& bench, LessonPlace what) {
  const Playback& playback = bench.run()->playback;
  LessonWriter writer = writerFor(bench);
  if (what == LessonPlace::Answer ? playback.atEnd() : playback.atStart()) {
    writer.place(what, std::nullopt);
  } else if (const Result<Anchor> here = anchorHere(bench)) {
    writer.setTopic(playback.topic());
    writer.place(what, *here);
  } else {
    return bench.notices().report(here.failure());
  }
  bench.notices().report(saveLesson(bench, writer));
}

void openStopsMenu(Workbench& bench, Point at) {
  const Lesson& lesson = *bench.lesson();
  const Run& run = *bench.run();
  Menu menu{at};
  for (std::size_t index = 0; index < lesson.stops.size(); ++index) {
    const LessonStop& stop = lesson.stops[index];
    const bool isFound = std::ranges::count(run.guide.route.stops, index, &GuidedStop::index) > 0;
    const bool applies = std::ranges::count(stop.versions, run.trace->info.version) > 0;
    const std::string hint = stop.isUnconfirmed ? bench.text()["lesson.unconfirmed_hint"]
                             : isFound
                                 ? bench.text()("export.line", fmt::arg("line", stop.anchor.line))
                             : applies ? bench.text()["lesson.not_found"]
                                       : versionList(stop.versions);
    constexpr std::size_t longestLabel = 56;
    menu.items.push_back(
        {fmt::format("{}. {}", index + 1, beginningOf(withoutMarks(stop.note), longestLabel)),
         [&bench, index] { askAboutStop(bench, index); }, hint});
  }
  bench.overlay() = std::move(menu);
}

}  // namespace

void askForStop(Workbench& bench) {
  if (bench.lesson() == nullptr) return bench.tell("lesson.none_open");
  const Run& run = *bench.run();
  const std::vector<GuidedStop>& stops = run.guide.route.stops;
  const auto found = std::ranges::find(stops, run.playback.step(), &GuidedStop::step);
  askAboutStop(bench, found != stops.end() ? found->index : bench.lesson()->stops.size());
}

void openTeachMenu(Workbench& bench, Point at) {
  const Text& text = bench.text();
  const Lesson* lesson = bench.lesson();
  const bool ran = bench.run() != nullptr;
  const bool writes = ran && lesson != nullptr;
  Menu menu{at};
  const auto add = [&](std::string_view label, bool possible, const std::function<void()>& action) {
    menu.items.push_back({text[label], possible ? action : nullptr});
  };
  add("lesson.new", ran, [&bench] { askForWords(bench, Writing::NewLesson); });
  menu.items.back().heading = text["lesson.writing"];
  add("lesson.words", writes, [&bench] { askForWords(bench, Writing::OpenLesson); });
  add("lesson.add_stop", writes, [&bench] { askForStop(bench); });
  menu.items.back().hint = keyHint(Command::AddStop);
  add("lesson.stops", writes && !lesson->stops.empty(), [&bench, at] { openStopsMenu(bench, at); });
  add("lesson.ask_here", writes, [&bench] { placePage(bench, LessonPlace::Question); });
  add("lesson.answer_here", writes, [&bench] { placePage(bench, LessonPlace::Answer); });
  add("lesson.check_all", lesson != nullptr, [&bench] { checkOpenLesson(bench); });
  menu.items.back().startsGroup = true;
  add("lesson.restore", lesson != nullptr, [&bench] { restoreLesson(bench); });
  add("lesson.pass_on_item", lesson != nullptr, [&bench] { saveLessonAsOneFile(bench); });
  std::vector<MenuItem> homework = homeworkItems(bench);
  homework.front().heading = text["homework.heading"];
  std::ranges::move(homework, std::back_inserter(menu.items));
  bench.overlay() = std::move(menu);
}

}  // namespace moonscope::window
