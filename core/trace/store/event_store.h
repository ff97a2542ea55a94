// Every event of a run, as compressed chunks.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/model/events.h"
#include "core/trace/step.h"

namespace moonscope {

struct ChunkSummary {
  Step before;  // the step before its first event
  std::uint32_t events = 0;
  std::uint32_t scriptEvents = 0;      // those not on library tables
  std::uint32_t operationsBefore = 0;  // begun in earlier chunks
  Operation open;                      // the last of those, which its first events may belong to
  Step openedAt;
  bool changesTables = false;
  std::uint32_t scriptEventsBefore = 0;
};

class EventStore {
 public:
  void add(const ChunkSummary& summary, std::string_view bytes);

  std::size_t chunkCount() const { return chunks_.size(); }
  const ChunkSummary& summary(std::size_t chunk) const { return chunks_[chunk].summary; }
  std::size_t chunkOf(Step step) const;
  Step lastStep() const;
  std::size_t storedBytes() const { return storedBytes_ + scratch_.size(); }

  // Unpacks into `scratch`, with the padding that readChunk needs.
  std::string_view bytes(std::size_t chunk, std::string& scratch) const;

 private:
  struct Chunk {
    ChunkSummary summary;
    std::size_t size = 0;
    std::string compressed;
  };

  std::vector<Chunk> chunks_;
  std::string scratch_;
  std::size_t storedBytes_ = 0;
};

}  // namespace moonscope
