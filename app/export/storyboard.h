// What one export shows: its request, resolved to a list of steps.
#pragma once

#include "app/export/export.h"
#include "app/export/lesson_pages.h"
#include "app/export/typesetting.h"

namespace moonscope::figure {

struct Storyboard {
  const scene::Theme& theme() const { return scene::themeNamed(request.theme); }
  // Reports progress, and fails if the user has cancelled.
  Result<> reached(std::size_t done, std::size_t total) const;
  // The lesson's title, or the script's name.
  std::string title() const;

  SharedTrace trace;
  const Request& request;
  const Text& text;
  const ProgressCallback& progress;
  std::vector<Step> steps;
  std::vector<LessonPage> pages;  // of a lesson, one for each step
  const scene::TextMetrics& painter = figureMetrics();
};

// The steps in the request's range that its view stops at. It stops looking once there are more
// than `most`, or the user has cancelled.
std::vector<Step> stepsToShow(const SharedTrace& trace, const Request& request, std::size_t most,
                              const ProgressCallback& progress);

// The last of those steps that leaves a table to look at.
std::optional<Step> lastStepToShow(const SharedTrace& trace, const Request& request);

// The key of a refusal that gives advice, and a step's number in it, for where the request came
// from.
std::string refusalKey(const Request& request, std::string_view key);
std::uint32_t numberFor(const SharedTrace& trace, const Request& request, Step step);

}  // namespace moonscope::figure
