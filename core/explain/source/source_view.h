// A step in the C source of the release that ran it.
//
// The variables are as the lit line leaves them, just as the picture shows what the step leaves.
// A condition has been tested. A line that returns, raises an error, frees the table, calls a
// metamethod or carries an entry to the new parts is shown as it begins to do so.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/result.h"
#include "core/explain/source/c_source.h"
#include "core/lua/source_places.h"
#include "core/text/text.h"
#include "core/trace/replay.h"

namespace moonscope {

struct CVariable {
  std::string name;   // as one would ask a debugger: "mp", "t->lastfree"
  std::string value;  // "node 6", "NULL", "62", "{1, 1, 2, 0, …}"
  // What it points at or indexes, in the step's table.
  std::optional<Place> place;
  bool inOldParts = false;  // the place is in TableState::old
};

// It points into the SourceShelf that made it.
struct SourceView {
  const CFile& file() const { return *definition->file; }

  CSource* source = nullptr;                // to follow a name
  const CDefinition* definition = nullptr;  // the function, macro or struct
  // None where only the function is known, as in the topics of closures, the stack and the heap.
  std::optional<std::uint32_t> line;
  std::vector<CVariable> variables;  // the most telling first
  // In the topic of values: the types of all that the picture shows, from the cell outwards.
  std::vector<const CDefinition*> declarations;
};

// The source of every release. Each thread needs its own.
class SourceShelf {
 public:
  // It has a folder for each version, such as "5.4". The program's is luaSourcesFolder().
  explicit SourceShelf(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // A failure tells the user why the outline stands in.
  Result<CSource*> sourceOf(const RunInfo& run, const Text& text);
  // Its cost does not grow with the table or the trace.
  Result<SourceView> viewOf(const Moment& moment, const EventReader& events, const Text& text);

 private:
  std::filesystem::path folder_;
  std::map<LuaVersion, CSource> sources_;
  std::map<const SourcePlace*, std::optional<SourceView>> located_;
};

// As plain text: "ltable.c:697 luaH_newkey", that line, and the variables.
std::vector<std::string> linesAbout(const SourceView& view);

// Without variables. None if this source does not have the place.
std::optional<SourceView> locate(CSource& source, const SourcePlace& place);

}  // namespace moonscope
