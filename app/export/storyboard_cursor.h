// A storyboard's steps, one at a time, as the scene draws them and the narration tells them.
#pragma once

#include "app/export/storyboard.h"
#include "app/scene/objects/stretches.h"
#include "app/scene/scene.h"
#include "core/explain/narration/narration.h"
#include "core/explain/source/source_view.h"
#include "core/platform/paths.h"

namespace moonscope::figure {

class StoryboardCursor {
 public:
  explicit StoryboardCursor(const Storyboard& storyboard)
      : storyboard_(storyboard), replay_(storyboard.trace) {}

  // An index into the storyboard's steps.
  void turnTo(std::size_t index);
  // Leaves what the step showed at rest, and tells how the run ended.
  void turnToEnding();

  const Storyboard& storyboard() const { return storyboard_; }
  const Moment& moment() const { return moment_; }
  Site site() const;
  const LessonPage* page() const { return page_; }  // null outside a lesson
  std::string counter() const;  // "step 3 of 40", and what --step takes if that is another number
  // For a step on another table than the one shown, it has only a title.
  const Narration& narration() const { return narration_; }
  // Null if it was not asked for, or this step has none.
  const SourceView* source() const { return source_ && *source_ ? &**source_ : nullptr; }

  // `progress` runs from 0, the step before, to 1.
  scene::Scene sceneIn(scene::View view, float progress = 1) const;
  std::vector<scene::Shape> shapes(float width, float height, float progress = 1) const {
    return sceneIn({width, height}, progress).shapes;
  }
  // The two parts of that scene. The second is empty unless the source was asked for.
  scene::Scene pictureIn(const scene::View& view, float progress = 1) const;
  std::vector<scene::Shape> sourceShapes(scene::Rect area, float size) const;

 private:
  void turnToStep(Step step, TableId table);
  void turnToPage(const LessonPage& page);
  void findSelection();

  const Storyboard& storyboard_;
  Replay replay_;
  Moment moment_;
  Narration narration_;
  SourceShelf shelf_{luaSourcesFolder()};
  std::optional<Result<SourceView>> source_;
  std::vector<scene::Pointer> pointers_;
  std::vector<scene::Pointer> previousPointers_;
  scene::Exploration exploration_;
  mutable scene::GraphCache graphs_;
  Topic topic_ = Topic::Tables;
  TableId table_;
  TableId previousTable_;
  const LessonPage* page_ = nullptr;
  bool atRest_ = false;
};

}  // namespace moonscope::figure
