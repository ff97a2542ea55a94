// What the command line asks for.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "app/export/export.h"
#include "app/homework/assign.h"
#include "core/record/recorder.h"
#include "core/text/text.h"

namespace moonscope::cli {

enum class Command : std::uint8_t {
  Window,
  Trace,
  Layout,
  Explain,
  Profile,
  Compare,
  Why,
  Render,
  Check,
  Assign,
  Mark,
  Versions,
};

struct Invocation {
  Command command = Command::Window;
  std::vector<std::filesystem::path> files;
  std::optional<std::filesystem::path> output;
  RunOptions options;
  std::vector<LuaVersion> versions;   // as given; the first is also in `options`
  std::optional<std::uint32_t> seed;  // likewise
  std::optional<std::string> table;
  std::optional<StepRange> steps;
  bool topicsGiven = false;
  std::vector<Topic> topics;  // as given, or else Tables; all are in `options` too
  bool json = false;
  bool source = false;
  figure::Request figure;  // its look; the command fills in what it shows
  homework::AssignRequest homework;
};

// The answer to --help or --version.
struct Reply {
  std::string text;
};

// Found before the rest is parsed, because help and errors are in that language.
std::optional<Language> languageIn(const std::vector<std::string>& words);

Result<std::variant<Invocation, Reply>> parseInvocation(std::vector<std::string> words,
                                                        const Text& text);

}  // namespace moonscope::cli
