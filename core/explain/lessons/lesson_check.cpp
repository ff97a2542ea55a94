#include "core/explain/lessons/lesson_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/explain/lessons/anchors.h"
#include "core/text/characters.h"
#include "core/text/literal.h"
#include "core/text/outcome.h"
#include "core/text/written.h"

namespace moonscope {
namespace {

constexpr auto lessonFields = std::to_array<std::string_view>(
    {"format", "version", "script", "chapter", "title", "minutes", "topic", "versions", "preferred",
     "seed", "ends_in_error", "question", "question_before", "stops", "answer", "answer_at",
     "now_try", "claims"});
constexpr auto stopFields =
    std::to_array<std::string_view>({"line", "event", "table", "change", "occurrence", "versions",
                                     "expect", "note", "unconfirmed"});
constexpr auto claimFields =
    std::to_array<std::string_view>({"versions", "append", "prints", "tables"});

std::string inQuotes(std::string_view printed) {
  constexpr std::size_t longest = 200;
  return Json(beginningOf(displayable(printed), longest)).dump();
}

class Inspection {
 public:
  Inspection(const Lesson& lesson, const SharedTrace& trace, const Text& text)
      : lesson_(lesson),
        json_(parseWritten(lesson.notes)),
        trace_(trace),
        events_(trace),
        text_(text) {}

  // Without `run`, claims about a longer script are passed over.
  LessonFaults faults(const LessonRunner& run) {
    const Written notes{json_};
    const std::string script = lesson_.isOneFile()
                                   ? text_("lesson.called.inner_script",
                                           fmt::arg("file", lesson_.file.filename().string()))
                                   : text_["lesson.called.script"];
    // A script that did not compile would fault every stop.
    if (checkEnding(*trace_, script) || trace_->lastStep() != Step{}) checkRun(notes, run);
    const std::string& subject = text_["lesson.called.lesson"];
    checkFields(notes, lessonFields, subject);
    for (const std::string& key : repeatedKeys(lesson_.notes))
      add(subject, "lesson.repeated_field", fmt::arg("field", displayable(key)));
    if (notes.has("preferred") && !lesson_.offers(notes["preferred"].version()))
      add(subject, "lesson.not_offered");
    return faults_;
  }

 private:
  void checkRun(const Written& notes, const LessonRunner& run) {
    std::optional<Step> question;
    if (lesson_.questionBefore)
      question = find(*lesson_.questionBefore, text_["lesson.called.question"]);
    const std::vector<Written> stops = notes["stops"].items("stop");
    for (std::size_t index = 0; index < stops.size(); ++index)
      checkStop(index, stops[index], question);
    if (lesson_.answerAt) find(*lesson_.answerAt, text_["lesson.called.answer"]);
    if (!notes.has("claims")) return;
    try {
      std::size_t number = 0;
      for (const Written& claim : notes["claims"].items("claim"))
        checkClaim(claim, text_("lesson.called.claim", fmt::arg("number", ++number)), run);
    } catch (const WrittenFault& fault) {
      faults_.push_back(displayable(fault.what()));
    }
  }

  void add(const std::string& subject, std::string_view key, const auto&... facts) {
    faults_.push_back(text_("lesson.fault", fmt::arg("subject", subject),
                            fmt::arg("cause", text_(key, facts...))));
  }

  void checkFields(const Written& object, std::span<const std::string_view> known,
                   const std::string& subject) {
    for (const std::string& key : object.keysBesides(known)) {
      add(subject, "lesson.unknown_field", fmt::arg("field", displayable(key)),
          fmt::arg("known", fmt::join(known, ", ")));
    }
  }

  bool checkEnding(const Trace& trace, const std::string& subject) {
    if (trace.mismatches > 0) add(subject, "lesson.mismatches");
    const Ending ending = trace.outcome.ending;
    if (ending == Ending::Finished && lesson_.endsInError) add(subject, "lesson.no_error");
    const bool isMeant =
        ending == Ending::ScriptError && lesson_.endsInError && trace.lastStep() != Step{};
    if (ending == Ending::Finished || isMeant) return true;
    add(subject, "lesson.ended",
        fmt::arg("cause", displayable(describeEnding(text_, trace.outcome))));
    return false;
  }

  std::optional<Step> find(const Anchor& anchor, const std::string& subject) {
    if (const std::optional<Step> step = stepOf(anchor, lesson_.topic, events_)) return step;
    const auto line = fmt::arg("line", anchor.line);
    std::vector<std::string_view> present;
    for (const Step step : stepsLike({anchor.line}, lesson_.topic, events_)) {
      const std::string_view name = eventName(events_.at(step).event);
      if (std::ranges::count(present, name) == 0) present.push_back(name);
    }
    const std::size_t alike = stepsLike(anchor, lesson_.topic, events_).size();
    if (anchor.line == 0) {
      add(subject, "lesson.line_gone");
    } else if (present.empty()) {
      add(subject, "lesson.no_step", line);
    } else if (alike > 0) {
      add(subject, "lesson.too_few", line, fmt::arg("count", alike),
          fmt::arg("occurrence", anchor.occurrence));
    } else {
      std::vector wanted{anchor.event, anchor.change, anchor.table};
      std::erase(wanted, "");
      add(subject, "lesson.no_event", line,
          fmt::arg("event", displayable(fmt::to_string(fmt::join(wanted, " ")))),
          fmt::arg("present", fmt::join(present, ", ")));
    }
    return std::nullopt;
  }

  void checkStop(std::size_t index, const Written& written, std::optional<Step> question) {
    constexpr std::size_t longestQuoted = 32;
    const LessonStop& stop = lesson_.stops[index];
    const std::string subject =
        text_("lesson.called.stop", fmt::arg("number", index + 1),
              fmt::arg("note", beginningOf(withoutMarks(stop.note), longestQuoted)));
    checkFields(written, stopFields, subject);
    if (stop.isUnconfirmed && stop.anchor.line != 0) add(subject, "lesson.unconfirmed");
    if (std::ranges::none_of(stop.versions, [&](LuaVersion each) { return lesson_.offers(each); }))
      add(subject, "lesson.no_version");
    if (std::ranges::count(stop.versions, trace_->info.version) == 0) return;
    const std::optional<Step> step = find(stop.anchor, subject);
    if (!step) return;
    if (question && *step < *question) add(subject, "lesson.before_question");
    const std::vector<EventField> fields = fieldsAt(*step, events_);
    for (const EventField& expected : stop.expected) {
      const auto found = std::ranges::find(fields, expected.name, &EventField::name);
      const std::string name = displayable(expected.name);
      if (found == fields.end()) {
        add(subject, "lesson.no_field", fmt::arg("field", name));
      } else if (found->value != expected.value) {
        addDifference(subject, name, found->value, displayable(expected.value));
      }
    }
  }

  void addDifference(const std::string& subject, const std::string& name, const std::string& found,
                     const std::string& expected) {
    add(subject, "lesson.differs", fmt::arg("field", name), fmt::arg("found", found),
        fmt::arg("expected", expected));
  }

  void checkClaim(const Written& claim, const std::string& subject, const LessonRunner& run) {
    checkFields(claim, claimFields, subject);
    const LuaVersion version = trace_->info.version;
    if (claim.has("versions") &&
        std::ranges::count(claim["versions"].items({}), version, &Written::version) == 0)
      return;
    SharedTrace trace = trace_;
    if (claim.has("append")) {
      if (!run) return;
      const Result<SharedTrace> longer =
          run(lesson_.script + '\n' + claim["append"].lines(), version, Topic::Tables);
      if (!longer) return faults_.push_back(longer.failure().message);
      trace = *longer;
      if (!checkEnding(*trace, subject)) return;
    }
    if (claim.has("prints") && claim["prints"].text() != trace->outputText)
      addDifference(subject, "prints", inQuotes(trace->outputText),
                    inQuotes(claim["prints"].text()));
    if (!claim.has("tables")) return;
    for (const std::string& name : claim["tables"].keys())
      checkTable(*trace, name, claim["tables"][name], subject);
  }

  void checkTable(const Trace& trace, const std::string& name, const Written& claimed,
                  const std::string& subject) {
    constexpr auto counts = std::to_array<std::string_view>({"array", "nodes", "rehashes"});
    checkFields(claimed, counts, subject);
    const std::optional<TableId> id = trace.findTable(name, trace.lastStep());
    const TableState* table = id ? trace.checkpoints.back().world.find(*id) : nullptr;
    if (table == nullptr)
      return add(subject, "lesson.no_table", fmt::arg("name", displayable(name)));
    const std::array<std::int64_t, counts.size()> found{table->array.size(), table->nodes.size(),
                                                        table->rehashes};
    for (std::size_t index = 0; index < counts.size(); ++index) {
      const std::string count{counts[index]};
      if (!claimed.has(count.c_str()) || claimed[count].number(0, UINT32_MAX) == found[index])
        continue;
      addDifference(subject, fmt::format("{}: {}", displayable(name), count),
                    std::to_string(found[index]), claimed[count].json().dump());
    }
  }

  const Lesson& lesson_;
  const Json json_;
  SharedTrace trace_;
  EventReader events_;
  const Text& text_;
  LessonFaults faults_;
};

}  // namespace

std::string versionList(const std::vector<LuaVersion>& versions) {
  std::string list;
  for (const LuaVersion each : versions)
    list += fmt::format("{}{}", list.empty() ? "" : ", ", versionName(each));
  return list;
}

LessonFaults faultsIn(const Lesson& lesson, const SharedTrace& trace, const Text& text) {
  return Inspection{lesson, trace, text}.faults({});
}

std::vector<std::string> LessonReport::lines(const Text& text) const {
  std::vector<std::string> all = faults;
  if (faults.empty() && !checked.empty())
    all.push_back(text("lesson.holds", fmt::arg("versions", versionList(checked))));
  all.insert(all.end(), unchecked.begin(), unchecked.end());
  return all;
}

LessonReport checkLesson(const Lesson& lesson, const std::vector<LuaVersion>& versions,
                         const LessonRunner& run, const Text& text) {
  LessonReport report;
  std::vector<std::vector<LuaVersion>> having;  // by fault
  for (const LuaVersion version : versions) {
    const Result<SharedTrace> trace = run(lesson.script, version, lesson.topic);
    if (!trace) {
      report.unchecked.push_back(text("lesson.unchecked", fmt::arg("version", versionName(version)),
                                      fmt::arg("cause", trace.failure().message)));
      continue;
    }
    report.checked.push_back(version);
    for (const std::string& fault : Inspection{lesson, *trace, text}.faults(run)) {
      const std::size_t index = std::ranges::find(report.faults, fault) - report.faults.begin();
      if (index == having.size()) report.faults.push_back(fault);
      having.resize(report.faults.size());
      having[index].push_back(version);
    }
  }
  for (std::size_t index = 0; index < having.size(); ++index) {
    if (having[index] == report.checked) continue;
    report.faults[index] = text("lesson.on_versions", fmt::arg("fault", report.faults[index]),
                                fmt::arg("versions", versionList(having[index])));
  }
  return report;
}

}  // namespace moonscope
