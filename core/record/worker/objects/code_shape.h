// What the graph needs to know of a function's code: where to look, and which registers are in use.
#pragma once

#include <unordered_map>

#include "core/lua/register_use.h"
#include "core/record/worker/raw/prototype.h"

namespace moonscope::worker::objects {

constexpr bool returnsFromFrame(Opcode code) {
  return code == opcode("RETURN") || code == opcode("RETURN0") || code == opcode("RETURN1");
}

struct ShapePoint {
  std::uint32_t line = 0;
  SiteId site;
  bool looksBefore = false;
  bool looksAfter = false;
  bool namesClosure = false;  // it stores the closure made just before, in the same step
  bool usesTop = false;       // its operands reach to the top of the stack
  Opcode opcode = Opcode::None;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  RegisterSet live;
  std::uint32_t liveCount = 0;  // one more than the highest
};

// By register. The compiler's own variables have nil.
using ScopeNames = std::vector<Value>;

class CodeShape {
 public:
  explicit CodeShape(Address prototype);

  SourceId source() const { return source_; }
  // None for an instruction of another function.
  std::optional<std::uint32_t> pcOf(Address instruction) const {
    const std::size_t pc = (instruction - code_) / sizeof(std::uint32_t);
    return pc < points_.size() ? std::optional{convert<std::uint32_t>(pc)} : std::nullopt;
  }
  // The first that a hook sees.
  std::uint32_t firstPc() const { return points_[0].opcode == opcode("VARARGPREP") ? 1 : 0; }
  const ShapePoint& operator[](std::uint32_t pc) const { return points_[pc]; }
  SiteId siteOf(std::uint32_t pc);
  SiteId siteOfDefinition();

  const ScopeNames& scopeAt(std::uint32_t pc);
  // A local declared by a block's last statement is in scope at no instruction. This has it, for
  // one that comes here from the instruction `from`.
  ScopeNames scopeOnArrival(std::uint32_t pc, std::uint32_t from) const;
  bool endsScopeAt(std::uint32_t pc) const { return scopeEnds_[pc]; }

 private:
  RawPrototype prototype_;
  SourceId source_;
  Address code_;
  SiteId definition_;
  std::vector<ShapePoint> points_;
  std::vector<Value> names_;  // of all its locals
  std::vector<std::optional<ScopeNames>> scopes_;
  std::vector<bool> scopeEnds_;
};

class CodeShapes {
 public:
  CodeShape& of(Address prototype) {
    return shapes_.try_emplace(prototype, prototype).first->second;
  }
  const CodeShape* find(Address prototype) const {
    const auto found = shapes_.find(prototype);
    return found != shapes_.end() ? &found->second : nullptr;
  }
  void forget(Address prototype) { shapes_.erase(prototype); }

 private:
  std::unordered_map<Address, CodeShape> shapes_;
};

}  // namespace moonscope::worker::objects
