// Works out where a step stops in the C source, and what is known there. It needs no source text.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "core/explain/narration/situation.h"
#include "core/lua/source_places.h"

namespace moonscope {

struct Reading {
  // A Place is a pointer to it, and a string is one of C's constants.
  std::variant<std::int64_t, Value, std::string_view, Place, std::vector<std::uint32_t>> content;
  std::optional<Place> place;
  bool inOldParts = false;
};

class StopFinder : public Situation {
 public:
  explicit StopFinder(const Situation& situation) : Situation(situation) {}

  const Release& release() const { return releaseOf(events().trace().info.version); }
  const CNames& names() const { return release().names; }

  // Of all the stops that are offered, the first that this release has is the step's.
  void offer(Stop stop);
  void offer(Stop stop, CName function);
  const SourcePlace* place() const { return place_; }

  // A variable whose quantity is not known is not shown.
  void know(Quantity quantity, Reading reading) { readings_[quantity] = std::move(reading); }
  void know(Quantity quantity, Value value) { know(quantity, Reading{value}); }
  void know(Quantity quantity, std::int64_t number) { know(quantity, Reading{number}); }
  void know(Quantity quantity, Place place) { know(quantity, Reading{place, place}); }
  void know(Quantity quantity, NodeIndex node) { know(quantity, Place::at(node)); }
  // An integer key, which stands for a slot if the array reaches that far.
  void knowKey(Quantity quantity, std::int64_t key);
  const Reading* reading(Quantity quantity) const;

  std::vector<CName> types;

 private:
  const SourcePlace* place_ = nullptr;
  std::map<Quantity, Reading> readings_;
};

StopFinder findStop(const Situation& situation);

// Each does nothing for the events of the others.
void findAccessStop(StopFinder& at);
void findInsertionStop(StopFinder& at);
void findLengthStop(StopFinder& at);
void findTopicStop(StopFinder& at);

}  // namespace moonscope
