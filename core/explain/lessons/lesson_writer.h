// Changes a lesson's notes. What it is not asked to change stays, other languages included.
#pragma once

#include "core/explain/lessons/anchors.h"
#include "core/text/written.h"

namespace moonscope {

enum class LessonWords : std::uint8_t { Title, Question, Answer, NowTry };
enum class LessonPlace : std::uint8_t { Question, Answer };

class LessonWriter {
 public:
  // A new one, for this run's script, view, version and seed.
  LessonWriter(const Trace& trace, Topic topic, Language language);
  LessonWriter(const Lesson& lesson, Language language);

  // Anchors follow their lines. If lines have changed, all stops but the untouched are unconfirmed
  // until their note is set or their script comes back.
  void setScript(const std::string& script, const std::vector<std::size_t>& untouched = {});
  // Code is between backticks.
  void setWords(LessonWords part, const std::string& typed);
  void setMinutes(int minutes);
  void setVersions(const std::vector<LuaVersion>& versions);
  void setTopic(Topic topic);
  void setEndsInError(bool meant);
  void removeClaims();
  void place(LessonPlace what, const std::optional<Anchor>& anchor);

  // Each takes an index into the lesson's stops, of which the one past the last adds a stop.
  void setNote(std::size_t stop, const std::string& typed);
  // The stop will expect the step's key, and the values that its note quotes.
  void moveStop(std::size_t stop, const Anchor& anchor, const std::vector<EventField>& fields);
  void restrictStop(std::size_t stop, std::optional<LuaVersion> only);
  void removeStop(std::size_t stop);

  const std::string& script() const { return script_; }
  const std::string& notesAtFirst() const { return notesAtFirst_; }
  enum class Script : std::uint8_t { Inside, Beside };
  // Fails if the script is to be inside, and is not UTF-8.
  Result<std::string> notes(Script where) const;

 private:
  void translate(Json& words, const std::string& typed) const;

  std::string notesAtFirst_;
  Json notes_;
  std::string script_;
  Language language_;
};

}  // namespace moonscope
