// The profile's findings. docs/profile.md states each threshold.
#pragma once

#include "core/explain/profile/profile.h"

namespace moonscope {

// The tables that one site made.
struct SiteTables {
  Costs costs;
  TableId first;
  std::uint64_t bytesHeld = 0;
  std::uint64_t bytesEmpty = 0;
  // Of the large ones that end nearly empty: what they waste, and the one that wastes most.
  std::uint64_t bytesStranded = 0;
  std::uint64_t mostStranded = 0;
  TableId emptiest;
};

std::vector<Finding> findingsOf(const SharedTrace& trace,
                                const std::vector<SiteTables>& tablesBySite, const Text& text,
                                const std::stop_token& stop);

}  // namespace moonscope
