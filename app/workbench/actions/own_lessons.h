// A lesson of the user's own, and its files.
#pragma once

#include "app/workbench/workbench.h"
#include "core/explain/lessons/lesson_writer.h"

namespace moonscope::window {

// The open lesson, with the script in the editor.
LessonWriter writerFor(const Workbench& bench);
// Both write the script too, which is the lesson's from then on. A bundled lesson gets a copy in
// the personal folder, and so does any in a browser that is not there yet.
Result<> saveLesson(Workbench& bench, LessonWriter writer);
Result<> saveNewLesson(Workbench& bench, LessonWriter writer, const std::string& title);
// Runs the script before and after the edit, to learn which stops it leaves untouched.
void saveLessonScript(Workbench& bench);
void saveLessonAsOneFile(Workbench& bench);

// The lesson's own script, seed and view again, at its question.
void restoreLesson(Workbench& bench);
// Follows another program's changes to the open lesson's files. Whether there were any.
bool noticeLessonEdit(Workbench& bench);
std::filesystem::file_time_type timeOf(const Lesson& lesson);

// Those that show in the run that is open, as a notice. Whether there were any.
bool reportLessonFaults(Workbench& bench);
void checkOpenLesson(Workbench& bench);

}  // namespace moonscope::window
