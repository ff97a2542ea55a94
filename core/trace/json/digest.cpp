#include "core/trace/json/digest.h"

#include <fmt/core.h>

#include "core/trace/json/format.h"

namespace moonscope::json {

std::string Digest::text() const { return fmt::format("{:016x}{:016x}", sum_, weighted_); }

std::optional<std::uint64_t> Digest::changedItem(std::string_view recorded) const {
  if (recorded.size() != 32) return std::nullopt;
  const auto sum = parseNumber<std::uint64_t>(recorded.substr(0, 16), 16);
  const auto weighted = parseNumber<std::uint64_t>(recorded.substr(16), 16);
  if (!sum || !weighted || *sum == sum_) return std::nullopt;
  for (std::uint64_t position = 1; position <= count_; ++position) {
    if ((sum_ - *sum) * position == weighted_ - *weighted) return position - 1;
  }
  return std::nullopt;
}

}  // namespace moonscope::json
