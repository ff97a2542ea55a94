// The lessons of the menu: the bundled ones, the personal folder's, and any opened from elsewhere.
#pragma once

#include "core/explain/lessons/lessons.h"

namespace moonscope::window {

inline constexpr std::string_view lessonKeyStart = "lesson-";
inline std::string keyOf(const Lesson& lesson) { return std::string{lessonKeyStart} + lesson.id; }
// The id of such a lesson is the path of its notes, as a bundled one may have the same name.
inline bool isUsersOwn(const Lesson& lesson) { return lesson.id.starts_with('/'); }

class LessonShelf {
 public:
  LessonShelf(std::filesystem::path bundled, std::filesystem::path personal)
      : bundled_(std::move(bundled)), personal_(std::move(personal)) {}

  const std::vector<Lesson>& lessons() const { return lessons_; }
  const std::vector<UnreadLesson>& unread() const { return unread_; }
  const Lesson* find(std::string_view key) const;
  const std::filesystem::path& personalFolder() const { return personal_; }

  // The one with the key `open` stays even if its files have gone or cannot be read.
  void readAll(Language language, std::string_view open);
  // Reads one anew. From any other folder, it stays until the window closes.
  Result<Lesson> read(const std::filesystem::path& notes, Language language);

 private:
  void put(const Lesson& lesson);

  std::filesystem::path bundled_;
  std::filesystem::path personal_;
  std::vector<Lesson> lessons_;
  std::vector<UnreadLesson> unread_;
};

}  // namespace moonscope::window
