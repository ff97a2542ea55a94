// A compiled function, as far as its listing needs it.
#pragma once

#include <vector>

#include "core/model/value.h"

namespace moonscope {

using PrototypeId = Index<struct PrototypeTag>;

// In scope from instruction `first` until before `end`, both from 0. Those in scope take the
// registers in order.
struct LocalImage {
  Value name;
  std::uint32_t first = 0;
  std::uint32_t end = 0;

  static void fields(auto& self, auto&& field) {
    field("name", self.name);
    field("first", self.first);
    field("end", self.end);
  }
  bool operator==(const LocalImage&) const = default;
};

struct PrototypeImage {
  PrototypeId id;
  SourceId source;
  std::uint32_t firstLine = 0;  // 0 for a whole chunk
  std::uint32_t parameters = 0;
  bool vararg = false;
  std::uint32_t registers = 0;
  std::vector<std::uint32_t> code;
  std::vector<std::uint32_t> lines;  // of each word of the code
  std::vector<Value> constants;
  std::vector<LocalImage> locals;
  std::vector<Value> upvalues;  // their names
  std::vector<PrototypeId> children;

  static void fields(auto& self, auto&& field) {
    field("id", self.id);
    field("source", self.source);
    field("first_line", self.firstLine);
    field("parameters", self.parameters);
    field("vararg", self.vararg);
    field("registers", self.registers);
    field("code", self.code);
    field("lines", self.lines);
    field("constants", self.constants);
    field("locals", self.locals);
    field("upvalues", self.upvalues);
    field("children", self.children);
  }
  bool operator==(const PrototypeImage&) const = default;
};

}  // namespace moonscope
