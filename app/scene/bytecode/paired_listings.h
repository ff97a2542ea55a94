// Two runs' listings of one function, side by side.
#pragma once

#include "app/scene/view.h"
#include "core/explain/bytecode/paired_listing.h"

namespace moonscope::scene {

// `trace` and `pc` are the first side's. The rows round that instruction are shown, and it is lit.
Scene buildPairedListings(const Trace& trace, const PairedListing& paired, std::uint32_t pc,
                          const View& view, const Style& style);

}  // namespace moonscope::scene
