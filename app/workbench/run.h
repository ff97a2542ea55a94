// A finished recording, and all that the window has worked out about it.
#pragma once

#include <map>

#include "app/scene/table/occupancy.h"
#include "app/ui/editor/editor.h"
#include "app/workbench/camera_rig.h"
#include "app/workbench/object_explorer.h"
#include "app/workbench/source_reader.h"
#include "core/explain/bytecode/paired_listing.h"
#include "core/explain/profile/profile.h"
#include "core/player/guide.h"
#include "core/player/predictor.h"
#include "core/player/search.h"
#include "core/player/step_search.h"

namespace moonscope::window {

// The steps that the timeline spans, as counted within the topic on show.
class TimelineRange {
 public:
  explicit TimelineRange(Step last) : last_(last.number), to_(last_) {}

  bool endsAt(Step last) const { return last_ == last.number; }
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

struct TextExtent {
  std::size_t lines = 0;
  std::size_t columns = 0;
};

// Where the user left a topic, and arrived in another.
struct Excursion {
  Topic from = Topic::Tables;
  std::uint32_t position = 0;
  std::uint32_t arrivedAt = 0;
};

struct Run {
  explicit Run(const std::vector<SharedTrace>& traces, Topic topic = Topic::Tables,
               const std::stop_token& stop = {});

  // The step whose effects may be on screen: before the cursor's while a question is open.
  Step visibleStep() const;
  bool asking() const { return predictor && predictor->asking(); }
  std::uint32_t visiblePosition() const { return playback.position() - (asking() ? 1 : 0); }
  // What is printed after this step may come from a later line, so it waits for the next step.
  std::size_t outputLinesShown() const;
  std::string_view printedBy(std::size_t side) const;
  std::string textOf(std::size_t outputLine) const;
  // None while a prediction is asked for.
  Guide::Page page() const { return asking() ? Guide::Page::Between : guide.page(playback); }
  bool usesModules() const;
  const Difference* differenceHere() const;
  // The line to light: the step's, the one that a lesson asks about, or at the end the error's.
  SourceLine litLine() const;
  // In the stack's view: where the nearest Lua frame under the lit one waits.
  SourceLine callerLine() const;

  SharedTrace trace;
  std::string script;       // as it was when it ran
  SharedTrace lessonTrace;  // of the lesson's own script, if this one has changed its lines
  TextExtent scriptExtent;
  Playback playback;
  std::vector<CameraRig> rigs;  // one for each side
  std::vector<scene::OccupancyCache> occupancies;
  std::vector<SourceReader> readers;
  TimelineRange timeline;
  std::vector<OutputLine> output;
  std::optional<Predictor> predictor;
  Guide guide;
  std::optional<Excursion> excursion;
  std::optional<std::uint64_t> welcomeAt;  // Playback::moves while the first keys are named
  std::vector<Difference> differences;     // the first, and the first that the script can see
  std::map<PrototypeId, PairedListing> pairedListings;  // those that a comparison has shown
  std::optional<ProfileView> profile;
  std::map<SourceId, Editor> otherSources;
  SearchResults search;
  ObjectExplorer explorer;
};

}  // namespace moonscope::window
