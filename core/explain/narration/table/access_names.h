// Which C function reads or writes a key. That depends on the key's type and on who asks, but a
// trace does not say whether the key was a constant, so each name is one that runs either way.
#pragma once

#include "core/explain/narration/outline.h"

namespace moonscope {

// Walks the key's chain.
CName chainWalkerOf(const Situation& situation);
// Finds that the key has a slot.
CName slotFinderOf(const Situation& situation);
CName writerOf(const Situation& situation, const event::Write& write);
// Drops a store of nil under an absent key.
CName nilIgnorerOf(const Situation& situation);
// Removes the weak entry at this place.
CName clearerOf(const Situation& situation, Place place);
// Marks the key of this node as dead.
CName killerOf(const Situation& situation, NodeIndex node);

}  // namespace moonscope
