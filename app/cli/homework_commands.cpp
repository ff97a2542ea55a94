#include <ostream>

#include "app/cli/commands.h"
#include "app/homework/mark.h"

namespace moonscope::cli {

Result<> runAssign(Session& session) {
  const Invocation& invocation = session.invocation;
  return session.produce([&](const ProgressCallback& progress) -> Result<> {
    const auto report = assign(invocation.homework, invocation.options, session.text, progress);
    if (!report) return report.failure();
    session.report(*report);
    return {};
  });
}

Result<> runMark(Session& session) {
  const Invocation& invocation = session.invocation;
  std::string csv;
  Result<> marked = session.produce([&](const ProgressCallback& progress) -> Result<> {
    const Result<homework::Marks> marks =
        homework::mark({invocation.files[0], invocation.files[1], invocation.output.value_or("")},
                       invocation.options, session.text, progress);
    if (!marks) return marks.failure();
    csv = marks->csv;
    session.report(marks->report);
    return {};
  });
  if (!marked) return marked;
  return session.deliverUnescaped([&](std::ostream& out, const ProgressCallback& /*progress*/) {
    out << csv;
    return Result<>{};
  });
}

}  // namespace moonscope::cli
