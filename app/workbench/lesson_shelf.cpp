#include "app/workbench/lesson_shelf.h"

#include <algorithm>
#include <utility>

namespace moonscope::window {

const Lesson* LessonShelf::find(std::string_view key) const {
  const auto found = std::ranges::find(lessons_, key, keyOf);
  return found != lessons_.end() ? &*found : nullptr;
}

void LessonShelf::put(const Lesson& lesson) {
  const auto known = std::ranges::find(lessons_, lesson.id, &Lesson::id);
  (known != lessons_.end() ? *known : lessons_.emplace_back()) = lesson;
}

void LessonShelf::readAll(Language language, std::string_view open) {
  const std::vector<Lesson> former = std::exchange(lessons_, {});
  unread_.clear();
  for (const std::filesystem::path& folder : {bundled_, personal_}) {
    LessonFolder found = loadLessons(folder, language);
    for (Lesson& lesson : found.lessons) {
      if (folder == personal_) lesson.id = lesson.file.string();
      lessons_.push_back(std::move(lesson));
    }
    std::ranges::move(found.unread, std::back_inserter(unread_));
  }
  for (const Lesson& lesson : former) {
    if (find(keyOf(lesson)) == nullptr && !read(lesson.file, language) && keyOf(lesson) == open)
      put(lesson);
  }
}

Result<Lesson> LessonShelf::read(const std::filesystem::path& notes, Language language) {
  Result<Lesson> lesson = loadLesson(notes, language);
  if (!lesson) return lesson;
  if (std::error_code missing; !equivalent(notes.parent_path(), bundled_, missing))
    lesson->id = notes.string();
  put(*lesson);
  return lesson;
}

}  // namespace moonscope::window
