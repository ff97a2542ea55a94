// From a class list to a page for each student.
#pragma once

#include "app/homework/assignment.h"

namespace moonscope::homework {

struct AssignRequest {
  std::vector<std::string> exercises;  // none for the bundled ones
  std::filesystem::path classList;
  std::string encoding = "UTF-8";
  std::filesystem::path folder;
  bool isPractice = false;
  bool isPrinted = false;
};

// Returns sentences for the lecturer: what was written, and what to look out for. A folder that
// has this homework already keeps everyone's variants. One with another is refused.
Result<std::vector<std::string>> assign(const AssignRequest& request, const RunOptions& options,
                                        const Text& text, const ProgressCallback& progress = {});

Result<> makeFolder(const std::filesystem::path& folder);

}  // namespace moonscope::homework
