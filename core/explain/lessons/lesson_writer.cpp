#include "core/explain/lessons/lesson_writer.h"

#include <algorithm>
#include <sstream>

#include "core/explain/lessons/script_changes.h"
#include "core/text/fingerprint.h"
#include "core/text/literal.h"

namespace moonscope {
namespace {

// By ordinal(LessonWords) and ordinal(LessonPlace).
constexpr std::array wordsKeys{"title", "question", "answer", "now_try"};
constexpr std::array placeKeys{"question_before", "answer_at"};

void writeAnchor(Json& into, const Anchor& anchor) {
  for (const char* key : {"table", "change", "occurrence"}) into.erase(key);
  into["line"] = anchor.line;
  into["event"] = anchor.event;
  if (!anchor.change.empty()) into["change"] = anchor.change;
  if (anchor.occurrence != 1) into["occurrence"] = anchor.occurrence;
}

Json linesAsWritten(const std::string& script) {
  Json lines = Json::array();
  std::istringstream in{script + '\n'};
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  return lines;
}

}  // namespace

LessonWriter::LessonWriter(const Trace& trace, Topic topic, Language language)
    : notes_(Json::object()), script_(trace.script().text), language_(language) {
  for (const char* key : {"title", "question", "answer"}) notes_[key] = Json::object();
  setTopic(topic);
  setVersions({trace.info.version});
  notes_["preferred"] = versionName(trace.info.version);
  notes_["seed"] = trace.info.seed;
  notes_["stops"] = Json::array();
}

LessonWriter::LessonWriter(const Lesson& lesson, Language language)
    : notesAtFirst_(lesson.notes),
      notes_(parseWritten(lesson.notes)),
      script_(lesson.script),
      language_(language) {}

void LessonWriter::setScript(const std::string& script, const std::vector<std::size_t>& untouched) {
  const ScriptChanges changes{script_, script};
  const std::string before = fingerprintOf(script_);
  const std::string after = fingerprintOf(script);
  const auto follow = [&](Json& anchor, bool isOutdated) {
    const auto line = anchor["line"].get<std::uint32_t>();
    anchor["line"] = changes.lineNow(line);
    if (!anchor.contains("unconfirmed")) {
      if (isOutdated || anchor["line"] == 0) anchor["unconfirmed"][before] = line;
    } else if (anchor["unconfirmed"].contains(after)) {
      anchor["line"] = anchor["unconfirmed"][after];
      anchor.erase("unconfirmed");
    }
  };
  for (std::size_t index = 0; index < notes_["stops"].size(); ++index) {
    follow(notes_["stops"][index],
           changes.edits() == Edits::Changed && std::ranges::count(untouched, index) == 0);
  }
  for (const char* key : placeKeys) {
    if (notes_.contains(key)) follow(notes_[key], false);
  }
  script_ = script;
}

void LessonWriter::translate(Json& words, const std::string& typed) const {
  const std::string written = displayable(typed);
  if (!words.empty() && Written{words}.words(language_) == fromBackticks(written, Markup::Code))
    return;
  (words.is_string() ? words : words[std::string{languageCode(language_)}]) = written;
}

void LessonWriter::setWords(LessonWords part, const std::string& typed) {
  const char* key = wordsKeys.at(ordinal(part));
  translate(notes_[key], typed);
  if (part == LessonWords::NowTry && typed.empty()) notes_.erase(key);
}

void LessonWriter::setMinutes(int minutes) { notes_["minutes"] = minutes; }

void LessonWriter::setVersions(const std::vector<LuaVersion>& versions) {
  Json& names = notes_["versions"] = Json::array();
  for (const LuaVersion version : versions) names.push_back(versionName(version));
  if (notes_.contains("preferred") &&
      std::ranges::count(versions, Written{notes_}["preferred"].version()) == 0)
    notes_.erase("preferred");
}

void LessonWriter::setTopic(Topic topic) { notes_["topic"] = nameOf(topic); }

void LessonWriter::setEndsInError(bool meant) {
  notes_.erase("ends_in_error");
  if (meant) notes_["ends_in_error"] = true;
}

void LessonWriter::removeClaims() { notes_.erase("claims"); }

void LessonWriter::place(LessonPlace what, const std::optional<Anchor>& anchor) {
  const char* key = placeKeys.at(ordinal(what));
  notes_.erase(key);
  if (anchor) writeAnchor(notes_[key] = Json::object(), *anchor);
}

void LessonWriter::setNote(std::size_t stop, const std::string& typed) {
  translate(notes_["stops"][stop]["note"], typed);
  notes_["stops"][stop].erase("unconfirmed");
}

void LessonWriter::moveStop(std::size_t stop, const Anchor& anchor,
                            const std::vector<EventField>& fields) {
  Json& written = notes_["stops"][stop];
  writeAnchor(written, anchor);
  const WordSet quoted = wordsQuotedIn(Written{written}["note"].words(language_));
  Json expected = Json::object();
  for (const EventField& field : fields) {
    const WordSet words = wordsQuotedIn(fmt::format("{}{}{}", codeBegins, field.value, codeEnds));
    const auto isQuoted = [&](const std::string& word) { return quoted.contains(word); };
    if (field.name == "key" || std::ranges::any_of(words, isQuoted))
      expected[field.name] = Json::parse(field.value);
  }
  written["expect"] = expected;
}

void LessonWriter::restrictStop(std::size_t stop, std::optional<LuaVersion> only) {
  Json& written = notes_["stops"][stop];
  written.erase("versions");
  if (only) written["versions"] = Json::array({versionName(*only)});
}

void LessonWriter::removeStop(std::size_t stop) { notes_["stops"].erase(stop); }

Result<std::string> LessonWriter::notes(Script where) const {
  Json file{{"format", lessonFormat}, {"version", lessonFormatVersion}};
  file.update(notes_);
  file["version"] = lessonFormatVersion;
  file.erase("script");
  if (where == Script::Inside) file["script"] = linesAsWritten(script_);
  try {
    std::string written = file.dump(2) + '\n';
    if (written.size() > largestWrittenFile) return Failure{"a lesson can have 1 MiB at most"};
    return written;
  } catch (const Json::type_error& /*fault*/) {
    return Failure{"the script is not UTF-8, as it must be to go into a lesson's file"};
  }
}

}  // namespace moonscope
