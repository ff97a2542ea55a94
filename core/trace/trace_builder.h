// Makes a Trace, from the worker's chunks or from single events.
// Every event is replayed as it arrives, so a finished trace is known to replay. One that does
// not fit throws BadTrace, whose message names its step; that can come some events later.
#pragma once

#include <memory>

#include "core/trace/trace.h"

namespace moonscope {

class ChunkWriter;
class Indexer;

class TraceBuilder {
 public:
  TraceBuilder();
  ~TraceBuilder();
  TraceBuilder(const TraceBuilder&) = delete;
  TraceBuilder& operator=(const TraceBuilder&) = delete;

  // These may be filled in any order, before or after the events that refer to them.
  RunInfo& info() { return trace_->info; }
  StringPool& strings() { return trace_->strings; }
  SourceId addSource(Source source);
  SiteId addSite(Site site);
  void addOutput(Step step, Stream stream, std::string_view bytes);
  void addBinding(const Binding& binding);

  // Events arrive either one by one or as chunks, not both.
  void begin(const Operation& operation);
  void add(const Event& event);
  // largestRecord readable bytes must follow `bytes`.
  void addChunk(std::string_view bytes);

  Step lastStep() const;

  // The memory taken so far by strings, output and sources.
  std::uint64_t textBytes() const;
  // Whether all the rest fits, if need be with fewer checkpoints. One thread must do the building.
  bool fitStepsInto(std::uint64_t bytes);

  SharedTrace finish(Outcome outcome);

 private:
  void flush();
  std::uint64_t stepBytes() const;

  std::int64_t countedBefore_ = countedBytes;
  std::uint64_t textBytes_ = 0;
  std::shared_ptr<Trace> trace_;
  std::unique_ptr<Indexer> indexer_;
  std::unique_ptr<ChunkWriter> writer_;
  std::optional<Operation> begun_;
};

}  // namespace moonscope
