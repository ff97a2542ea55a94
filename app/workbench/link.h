// A place in a run, as the part of an address after its #. docs/browser.md has the format.
#pragma once

#include <optional>
#include <string>

#include "core/text/text.h"
#include "core/trace/run_info.h"
#include "core/trace/step.h"

namespace moonscope::window {

struct Link {
  std::optional<LuaVersion> version;
  std::optional<std::uint32_t> seed;
  std::optional<Step> step;
  bool ended = false;  // on the step that says how the run ended
  // The first is on show. All are recorded, and their events count among the steps.
  std::vector<Topic> topics;
  std::optional<Language> language;
  std::optional<LuaVersion> rival;
  bool predicts = false;
  std::optional<std::string> name;  // alone, it stands for a file that the link cannot hold
  std::optional<std::string> lesson;
  std::optional<std::string> script;
};

// Fields of other names are passed over: mail programs and sites add their own.
Result<Link> parseLink(std::string_view fragment, const Text& text);
std::string fragmentOf(const Link& link);

}  // namespace moonscope::window
