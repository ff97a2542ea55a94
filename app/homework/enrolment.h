// Who on a class list is who in a folder that has homework already.
#pragma once

#include "app/homework/assignment.h"

namespace moonscope::homework {

struct Enrolment {
  std::vector<Paper> papers;  // those on the list first, in its order; a newcomer's has no variants
  std::vector<std::string> changes;  // sentences for the lecturer
};

// A student keeps their paper and its code when their id changes, or else when their name does.
// A list with none of the folder's students is refused.
Result<Enrolment> enrol(const std::vector<Student>& students, const std::vector<Paper>& former,
                        const Text& text);

}  // namespace moonscope::homework
