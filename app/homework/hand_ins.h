// The files that students handed in. A file is known by what it holds, and not by its name.
#pragma once

#include "app/homework/assignment.h"

namespace moonscope::homework {

struct HandIn {
  std::size_t answered() const;

  std::string file;   // within the folder
  std::string saved;  // by the student's clock, in ISO 8601
  std::vector<std::string> answers;
  bool isUnderOtherName = false;
  bool isRenamed = false;
};

struct Collection {
  bool hasAnswers() const;

  // By paper.
  std::vector<std::optional<HandIn>> handIns;
  std::vector<std::vector<std::string>> notes;
  std::vector<std::string> strays;  // about files that are nobody's
};

// `place` is a folder, with any folders in it, or one file. Only a place that cannot be read fails.
Result<Collection> collect(const std::filesystem::path& place, const Assignment& assignment,
                           const Text& text);

}  // namespace moonscope::homework
