// An exercise as one student gets it. Its answer is read from its script's real run.
#pragma once

#include "app/homework/measures.h"
#include "core/record/recorder.h"

namespace moonscope::homework {

// More would not be readable on a phone.
inline constexpr std::uint32_t mostPlacesPictured = 32;
inline constexpr std::size_t mostTablesPictured = 10;

struct Variant {
  Fillings fillings;
  std::uint32_t seed = 0;
};

// Every answer but a script is numbers: a node, two sizes, a length, a node for each item, or items
// by their index.
using Answer = std::vector<std::int64_t>;
inline constexpr std::int64_t nowhere = -1;

struct Problem {
  Topic topic() const { return ask == Ask::Freed ? Topic::Objects : Topic::Tables; }
  // As the page writes it. A script is judged by running it.
  bool isAnsweredBy(std::string_view given) const;
  std::string answerInWords(std::string_view given, const Text& text) const;
  std::string rightAnswer() const;

  Ask ask = Ask::Node;
  Variant variant;
  std::string title;
  std::string prompt;
  std::vector<std::string> facts;  // what it takes to answer, and the picture lacks
  std::vector<std::string> lines;  // of the script, up to the last that is asked about
  std::uint32_t firstAskedLine = 0;
  SharedTrace trace;  // of an open task, the model solution's
  Stretch stretch;
  std::vector<std::string> items;  // keys or tables, in an order that tells nothing
  Answer start;                    // the node that each is in before the stretch
  std::uint32_t nodeCount = 0;
  Answer answer;
  Requirements requirements;  // of an open task
};

// A failure says why this variant will not do.
Result<Problem> pose(const Exercise& exercise, const Variant& variant, RunOptions options,
                     const Text& text);
// The first variant that will do, of those that this number leads to.
Result<Problem> deal(const Exercise& exercise, std::uint64_t lot, const RunOptions& options,
                     const Text& text, int tries = 400);

// Why a script does not solve an open task; empty if it does. It can read no file.
Result<std::string> judgeScript(const Problem& problem, const std::string& script,
                                RunOptions options, const Text& text);

}  // namespace moonscope::homework
