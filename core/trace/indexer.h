// The one pass over arriving events: it stores them, checks that they replay, and derives a
// trace's checkpoints, marks, table list and costs.
#pragma once

#include <optional>

#include "core/trace/trace.h"

namespace moonscope {

TableInfo& infoOf(Trace& trace, TableId id);

class Indexer {
 public:
  explicit Indexer(Trace& trace) : trace_(trace) {}

  void addChunk(std::string_view bytes);
  void finish();

  // Trades the speed of seeks for memory. False if nothing is left to give up.
  bool thinCheckpoints();
  Step lastStep() const { return step_; }
  const World& world() const { return world_; }

 private:
  void begin(const Operation& operation);
  template <class E>
  void onEvent(const E& event);
  template <TopicEvent E>
  void onEvent(const E& event);

  template <class E>
  void note(const E& /*event*/) {}
  void note(const event::Create& create);
  void note(const event::Snapshot& snapshot);
  void note(const event::MainPosition& position);
  void note(const event::Probe& probe);
  void note(const event::Read& read);
  void note(const event::Write& write);
  void note(const event::Insert& insert);
  void note(const event::Collision& collision);
  void note(const event::Relocate& relocate);
  void note(const event::Census& census);
  void note(const event::Decide& decision);
  void note(const event::Release& release);
  void note(const event::Border& border);
  void note(const event::Resume& resume);
  void note(const event::SetMetatable& set);
  void note(const event::Consult& consult);
  void note(const event::Visit& visit);
  void note(const event::ClearWeak& clear);
  void note(const event::KillKey& kill);
  void note(const event::Free& free);
  void note(const event::Mismatch& mismatch);
  void note(const event::Stack& stack);

  void noteGraphStep(const event::Objects& objects);
  void noteChainNode();
  void noteClearing();
  void noteRehashEnd(Value stored);
  void noteBirth();
  void noteHeld(Value key, Value value);
  void noteFunctionField(Value key, Value function);
  void requireEntry(Place place, Value value) const;
  void count(std::uint32_t Costs::*cost, std::uint32_t amount = 1);
  void count(Symptom symptom, Step step);
  SiteNotes& siteNotes();
  const TableState& table() const;

  Trace& trace_;
  World world_;
  Step step_;
  std::uint64_t sinceCheckpoint_ = 0;  // in steps on tables
  double spacing_ = 1;
  std::uint64_t unsharedAtCheckpoint_ = 0;
  Operation operation_;
  Step operationStart_;
  // Of a rehash whose key is not stored yet: its Census for a string key, its Decide if idle.
  struct OpenRehash {
    Step forField;
    Step idle;
  };
  std::optional<OpenRehash> rehash_;
  std::uint32_t operations_ = 0;
  std::uint32_t weaknessReadIn_ = 0;  // an operation's number
  std::uint32_t walk_ = 0;
  std::uint32_t scriptEvents_ = 0;
  TableInfo* info_ = nullptr;
  Costs* siteCosts_ = nullptr;
};

}  // namespace moonscope
