// A finished recording, and all that the window has worked out about it.
#pragma once

#include <map>

#include "app/scene/table/occupancy.h"
#include "app/ui/editor/editor.h"
#include "app/workbench/camera_rig.h"
#include "core/explain/lessons/lessons.h"
#include "core/explain/profile/profile.h"
#include "core/player/playback.h"
#include "core/player/predictor.h"
#include "core/player/search.h"

namespace moonscope::window {

// The steps that the timeline spans.
class TimelineRange {
 public:
  explicit TimelineRange(Step last) : last_(last.number), to_(last_) {}

  bool zoomed() const { return from_ > 1 || to_ < last_; }
  double shareOf(Step step) const { return (step.number - from_) / std::max(to_ - from_, 1.0); }
  Step stepAt(double share) const;
  void zoom(double factor, double aboutShare);
  void follow(Step step);  // pans, if the step is new and out of range

 private:
  void place(double from, double span);

  double last_;
  double from_ = 1;
  double to_;
  Step followed_;
};

inline constexpr SourceId mainSource{0};

struct OutputLine {
  Step step;
  Stream stream = Stream::Out;
  std::size_t offset = 0;  // in Trace::outputText
};

// The profile, and how the user has asked to see it.
struct ProfileView {
  Profile profile;
  std::vector<Sample> history;
  TableId plotted;                                           // none for all tables together
  std::map<std::pair<SourceId, std::uint32_t>, float> heat;  // from 0 to 1, by line
  bool byCreator = false;
  std::optional<std::size_t> sortedBy;  // a column; none is the costliest first
};

struct SearchResults {
  std::pair<std::string, Step> asked;
  std::vector<Match> matches;
  std::size_t chosen = 0;
  std::optional<Match> found;  // ringed in the picture until the next step
  Step foundAt;
  bool foundIsInView = true;
};

struct Run {
  explicit Run(const std::vector<SharedTrace>& traces, Topic topic = Topic::Tables,
               const std::stop_token& stop = {});

  // The step whose effects may be on screen: before the cursor's while a question is open.
  Step visibleStep() const;
  bool asking() const { return predictor && predictor->asking(); }
  // What is printed after this step may come from a later line, so it waits for the next step that
  // is shown. At the last step the rest is shown too, set apart.
  std::size_t outputLinesBefore() const;
  std::size_t outputLinesShown() const;
  std::string_view textOf(std::size_t outputLine) const;
  const GuidedStop* stopHere() const;
  bool questionHidesStop() const { return questionAt == playback.step() && stopHere() != nullptr; }

  SharedTrace trace;
  std::string script;  // as it was when it ran
  Playback playback;
  std::vector<CameraRig> rigs;  // one for each side
  std::vector<scene::OccupancyCache> occupancies;
  TimelineRange timeline;
  std::vector<OutputLine> output;
  std::optional<Predictor> predictor;
  std::vector<GuidedStop> stops;
  // A lesson's question and answer may share their steps with stops, and then take turns.
  Step questionAt = playback.step();
  Step answerAt;
  std::vector<Difference> differences;  // the first, and the first that the script can see
  std::optional<ProfileView> profile;
  std::map<SourceId, Editor> otherSources;
  SearchResults search;
};

}  // namespace moonscope::window
