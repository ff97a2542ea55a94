#include "core/record/process/budget.h"

#include "core/record/process/channel.h"

namespace moonscope::worker::budget {
namespace {

std::uint64_t limit = UINT64_MAX;
std::uint64_t spent = 0;

}  // namespace

void open(std::uint64_t limitMib) { limit = limitMib << 20U; }

void spend(std::uint64_t bytes) {
  if (bytes > limit || spent > limit - bytes) channel.overflow(Overflow::Model);
  spent += bytes;
}

void refund(std::uint64_t bytes) { spent -= bytes; }

}  // namespace moonscope::worker::budget
