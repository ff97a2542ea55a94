// Compares the lines and variables that steps show with what the probes saw in the same run.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/explain/source/source_view.h"

namespace moonscope::test {

struct Testimony {
  std::vector<std::string> faults;
  std::set<std::string> confirmed;    // "ltable.c:697", and "ltable.c:697 mp" for each variable
  std::set<std::string> withoutLine;  // the names of events
};

const Text& english();
std::string labelOf(const SourceView& view);

// The trace is from a probed worker. `alter` can spoil each view before it is compared.
void witness(const SharedTrace& trace, SourceShelf& shelf, Testimony& testimony,
             const std::function<void(SourceView&)>& alter = {});

}  // namespace moonscope::test
