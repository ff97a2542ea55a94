// The steps of opening, which documents.cpp shares with addresses.cpp.
#pragma once

#include "app/workbench/link.h"
#include "app/workbench/workbench.h"

namespace moonscope::window {

struct Opening {
  std::string key;
  std::string name;
  std::string text;
  std::filesystem::path file;
  std::filesystem::path folder;
  std::filesystem::file_time_type fileTime;
  SharedTrace trace;
  Topic topic = Topic::Tables;
  std::optional<LuaVersion> lessonVersion;
  std::uint32_t lessonSeed = 0;
  bool trusted = false;
  // The file of the draft to bring back, which is empty for none. By default it is the newest.
  std::optional<std::filesystem::path> draft;
  Link place;
};

Opening openingOf(const Lesson& lesson);
Result<Opening> exampleOpening(const Workbench& bench);
Opening linkedScript(const std::string& name, const std::string& text);
Opening groundOf(Workbench& bench, const std::string& key);

// Unlike the others, this does not first keep the edits of the script that is open.
void replaceScript(Workbench& bench, const Opening& opening);
Result<> openScript(Workbench& bench, const Result<Opening>& opening);
Result<> readAndOpen(Workbench& bench, const Opening& request);
Result<> openDraftAt(Workbench& bench, const Orphan& orphan, const Link& place);

Failure notKept(const Workbench& bench, const std::filesystem::path& file);

}  // namespace moonscope::window
