// The commands that have a file of their own. A Failure is reported by the session.
#pragma once

#include "app/cli/session.h"

namespace moonscope::cli {

Result<> runLayout(Session& session);
Result<> runExplain(Session& session);
Result<> runProfile(Session& session);
Result<> runCompare(Session& session);
Result<> runWhy(Session& session);
Result<> runCheck(Session& session);
Result<> runAssign(Session& session);
Result<> runMark(Session& session);

}  // namespace moonscope::cli
