// Reads a JSON object of any size, one member at a time, and a member that is an array one element
// at a time. Only that one item is in memory.
#pragma once

#include <iosfwd>
#include <string>

#include "core/trace/json.h"

namespace moonscope::json {

enum class Type : std::uint8_t { Null, Boolean, Integer, OtherNumber, String, Array, Object };

// A value, followed in memory by all that it contains.
struct Node {
  const Node* begin() const { return this + 1; }
  const Node* after() const { return this + size; }

  Type type = Type::Null;
  std::uint32_t size = 1;   // this node and all within it
  std::int64_t number = 0;  // an integer, a boolean, or how many members or elements
  std::string name;         // in an object
  std::string text;
};

struct Item {
  const Node& value;
  std::uint64_t hash = 0;
  std::uint64_t line = 0;  // where it starts
};

class ItemSink {
 public:
  virtual ~ItemSink() = default;
  virtual void member(std::string_view name, Type type, std::uint64_t line) = 0;
  virtual void item(const Item& item) = 0;
};

// Fails for text that is not one whole JSON object, naming the line and column.
Result<> scan(std::istream& in, ItemSink& sink, const ProgressCallback& progress);

}  // namespace moonscope::json
