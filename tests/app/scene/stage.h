// Builds the scenes of a trace, measured with the real fonts, and reads them back.
#pragma once

#include <functional>
#include <map>

#include "app/scene/kit/geometry.h"
#include "app/scene/objects/stretches.h"
#include "app/scene/scene.h"
#include "tests/support/support.h"

namespace moonscope::test {

// The picture's panel in a 1280x720 and a 1920x1080 window, in a presentation and in a comparison.
inline constexpr scene::View smallPanel{704, 569};
inline constexpr scene::View largePanel{1056, 853};
inline constexpr scene::View projector{1024, 560, 1.4F};
inline constexpr scene::View halfPanel{480, 560};

constexpr scene::View slide(float width, float height, float scale = 1) {
  return {width * scale, height * scale, scale, {}, true, 20 * scale};
}

// On a 4:3 screen: as usual, under the C source, beside a long script, and in a comparison.
inline constexpr scene::View fullSlide = slide(1000, 440);
inline constexpr scene::View lowSlide = slide(1000, 345);
inline constexpr scene::View narrowSlide = slide(540, 560);
inline constexpr scene::View comparedSlide = slide(494, 400);
// The others are those of wide screens.
inline constexpr std::array slides{fullSlide,       lowSlide,        narrowSlide,    comparedSlide,
                                   slide(825, 570), slide(880, 570), slide(664, 400)};

// Every kind of key and event, on every version.
extern const std::string_view tourScript;
// 104 evicts 121 from node 6 to node 5, on Lua 5.4.
extern const std::string_view relocationScript;

class Stage {
 public:
  explicit Stage(SharedTrace trace, Language language = Language::English,
                 Topic topic = Topic::Tables);

  // After the first `dense` steps, it takes one in `stride`. It stops once the test has failed, so
  // that one fault gives one report.
  void forEachStep(const std::function<void()>& check, std::uint32_t stride = 1,
                   std::uint32_t dense = 0);
  // To the last step with an event of this name that the topic's view stops at.
  void seekLast(std::string_view eventName);
  void seek(Step step);

  scene::Subject subject(float progress = 1) const;
  scene::Scene build(const scene::Subject& subject, const scene::View& view = smallPanel) const;
  scene::Scene picture(const scene::View& view = smallPanel, float progress = 1) const {
    return build(subject(progress), view);
  }

  // What a label's letters cover.
  scene::Rect inkOf(const scene::Label& label) const;

  const Moment& moment() const { return moment_; }
  const Replay& replay() const { return replay_; }

  scene::Exploration exploration;

 private:
  Replay replay_;
  Moment moment_;
  Text text_;
  Topic topic_;
  // One for each size of view, as tests go through many at each step.
  mutable std::map<std::pair<float, float>, scene::GraphCache> graphs_;
};

std::string_view nameOf(const Event& event);

template <class S>
std::vector<S> all(const scene::Scene& picture) {
  std::vector<S> found;
  for (const scene::Shape& shape : picture.shapes) {
    if (const S* wanted = std::get_if<S>(&shape)) found.push_back(*wanted);
  }
  return found;
}

std::vector<std::string> wordsOf(const scene::Scene& picture);
std::vector<std::string> wordsIn(const scene::Scene& picture, const scene::Rect& area);
// The cell of this place. Throws if it is not in view.
scene::Rect cellOf(const scene::Scene& picture, Place place);
bool encloses(const scene::Rect& outer, const scene::Rect& inner);

}  // namespace moonscope::test
