#include "core/trace/bad_trace.h"

namespace moonscope {

void rejectTrace(const char* cause) { throw BadTrace(cause); }

}  // namespace moonscope
