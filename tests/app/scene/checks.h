// The design's rules, as checks that any picture can be put to.
#pragma once

#include "tests/app/scene/stage.h"

namespace moonscope::test {

// No text is clipped, overlaps other text, straddles a cell's edge or is crossed by an arrow,
// unless it stands on a tab. No two links share a stretch.
void expectTidy(const Stage& stage, const scene::View& view);
void expectTidy(const Stage& stage, const scene::Scene& picture, const scene::View& view);

// At every step, the animation starts at the picture before and ends at its own.
void expectSeamless(Stage& stage);

}  // namespace moonscope::test
