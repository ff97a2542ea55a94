#include "core/explain/bytecode/register_names.h"

#include <fmt/core.h>

#include "core/lua/register_use.h"
#include "core/lua/release.h"
#include "core/text/literal.h"

namespace moonscope {

RegisterNames::RegisterNames(const Trace& trace, const PrototypeImage& function, std::uint32_t pc)
    : trace_(trace), function_(function), at_(pc - 1) {
  constexpr std::uint32_t farthestLocal = 48;
  std::uint32_t next = UINT32_MAX;
  for (const LocalImage& local : function.locals) {
    if (local.first <= at_ && at_ < local.end) inScope_.push_back(&local);
    if (local.first > at_) next = std::min(next, local.first);
  }
  if (next - at_ > farthestLocal || next > function.code.size()) return;
  for (const LocalImage& local : function.locals) {
    if (local.first <= next && next <= local.end) coming_.push_back(&local);
  }
}

std::string RegisterNames::nameOf(std::uint32_t index, bool hasRun) const {
  std::string name;
  if (index < inScope_.size()) {
    name = visibleName(trace_, inScope_[index]->name);
  } else if (index < coming_.size() && !isRewritten(index, hasRun)) {
    name = visibleName(trace_, coming_[index]->name);
  }
  return name.empty() ? fmt::format("R{}", index) : name;
}

bool RegisterNames::isRewritten(std::uint32_t index, bool hasRun) const {
  const InstructionSet& set = releaseOf(trace_.info.version).instructions;
  if (index >= RegisterSet{}.size()) return true;
  for (std::size_t at = at_ + (hasRun ? 1 : 0); at < coming_[index]->first; ++at) {
    // It only finishes the arithmetic before it.
    if (familyOf(set.opcodeIn(function_.code[at])) == OpcodeFamily::Metamethod) continue;
    if (registerUse(set, function_.code, at).writes[index]) return true;
  }
  return false;
}

std::string visibleName(const Trace& trace, Value name) {
  constexpr std::size_t longestName = 60;
  if (!name.is(Kind::String)) return {};
  const std::string_view text = trace.strings[name.asString()];
  return text.starts_with('(') ? "" : displayable(text.substr(0, longestName));
}

}  // namespace moonscope
