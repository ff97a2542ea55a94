#include "core/trace/store/event_store.h"

#include <lz4.h>

#include <algorithm>

#include "core/trace/store/packing.h"

namespace moonscope {

void EventStore::add(const ChunkSummary& summary, std::string_view bytes) {
  require(bytes.size() <= LZ4_MAX_INPUT_SIZE, "it is larger than 2 GB");
  const auto size = convert<int>(bytes.size());
  const int room = LZ4_compressBound(size);
  if (scratch_.size() < convert<std::size_t>(room)) scratch_.resize(room);
  const int written = LZ4_compress_default(bytes.data(), scratch_.data(), size, room);
  chunks_.push_back({summary, bytes.size(), scratch_.substr(0, written)});
  storedBytes_ += written + sizeof(Chunk);
}

std::size_t EventStore::chunkOf(Step step) const {
  const auto isBefore = [&](const Chunk& chunk) { return chunk.summary.before < step; };
  const auto after = std::ranges::partition_point(chunks_, isBefore);
  return after - chunks_.begin() - 1;
}

Step EventStore::lastStep() const {
  if (chunks_.empty()) return {};
  return {chunks_.back().summary.before.number + chunks_.back().summary.events};
}

std::string_view EventStore::bytes(std::size_t chunk, std::string& scratch) const {
  const Chunk& stored = chunks_.at(chunk);
  if (scratch.size() < stored.size + largestRecord) scratch.resize(stored.size + largestRecord);
  LZ4_decompress_safe(stored.compressed.data(), scratch.data(),
                      convert<int>(stored.compressed.size()), convert<int>(stored.size));
  return {scratch.data(), stored.size};
}

}  // namespace moonscope
