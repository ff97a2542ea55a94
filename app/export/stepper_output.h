// What a script printed, as the page for the browser holds it.
#pragma once

#include "app/export/storyboard.h"

namespace moonscope::figure {

// Both markups are spans, each with the index of the page's step at which it appears.
class StepperOutput {
 public:
  // The output up to `last`, for a page of `count` steps.
  StepperOutput(const Storyboard& storyboard, Step last, std::size_t count);

  // The page's own words, after the output so far.
  void addRemark(std::size_t index, std::string_view markup);

  // All of it, or its start and its end if it is long.
  const std::string& whole() const { return whole_; }
  // The last few lines of what is new at each step, for a phone and for a screen reader.
  const std::string& excerpts() const { return excerpts_; }

 private:
  void addToWhole(std::size_t index, std::string_view bytes, std::size_t from, std::size_t to);
  void addExcerpt(std::size_t index, std::string_view bytes);

  const Text& text_;
  std::string whole_;
  std::string excerpts_;
};

}  // namespace moonscope::figure
