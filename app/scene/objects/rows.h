// The rows of an object's card: what stays out of the way, and what folds when there are too many.
#pragma once

#include "app/scene/objects/diagram.h"

namespace moonscope::scene::objects {

class RowWriter {
 public:
  RowWriter(const ObjectGraph& graph, const Deed& deed, const Brief& brief, const Text& text);

  // Libraries, the script's own chunk and its _ENV have none, unless a path leads through them.
  bool getsCard(Value value) const;
  void fill(ObjectCard& card, std::size_t most) const;
  // None if the script has set no global.
  std::optional<ObjectCard> globalsCard(std::size_t most) const;

 private:
  // When a card folds, the least needed go first.
  enum class Need : std::uint8_t { Plain, Arrow, Kept };
  struct Item {
    std::vector<Row> rows;
    Need need = Need::Plain;
  };

  bool isBackground(Value object) const;
  bool isFolded(Value object) const;
  bool isPinned(Value holder, const ObjectLink& link) const;
  Row rowFor(RowKind kind, std::string label, const Reference& reference) const;
  Item itemFor(Value holder, Row row) const;
  Item entryItem(Value table, const Reference& entry) const;
  std::vector<Reference> entriesOf(Value table, std::size_t skipped, std::size_t most) const;
  void addEntries(ObjectCard& card, std::vector<Reference> entries, std::size_t count,
                  std::size_t most) const;
  void fillTable(ObjectCard& card, std::size_t most) const;
  void addVarargs(Value thread, std::size_t frame, std::vector<Item>& items) const;
  std::vector<Item> frameItems(Value thread, std::size_t frame) const;
  std::vector<Item> callItems(Value thread, std::size_t most) const;
  void fillThread(ObjectCard& card, std::size_t most) const;
  void fillUpvalue(ObjectCard& card) const;
  void fillOther(ObjectCard& card, std::size_t most) const;
  std::size_t skippedOf(Value object) const;
  void addFolded(ObjectCard& card, std::vector<Item> items, std::size_t unlisted,
                 std::size_t most) const;

  const ObjectGraph& graph_;
  const Trace& trace_;
  const Deed& deed_;
  const Brief& brief_;
  const Text& text_;
  Value chunk_;
  std::size_t firstCall_ = 0;  // the main thread's cells before it are the script's own
};

Row wordsRow(RowKind kind, std::string words);

}  // namespace moonscope::scene::objects
