#include "core/trace/trace_builder.h"

#include <algorithm>

#include "core/trace/indexer.h"
#include "core/trace/store/chunk.h"

namespace moonscope {
namespace {

template <class T>
std::uint64_t listBytes(const std::vector<T>& list) {
  return list.size() * sizeof(T);
}

void checkReferences(const Trace& trace) {
  require(!trace.sources.empty(), "there is no script");
  require(trace.siteCosts.size() <= trace.sites.size(), "an operation names an unknown site");
  for (const Site& site : trace.sites) {
    require(site.source.value < trace.sources.size(), "a site names an unknown source");
  }
  for (const PrototypeImage& prototype : trace.prototypes) {
    require(prototype.source.value < trace.sources.size(), "a function names an unknown source");
  }
  require(!trace.outcome.source || trace.outcome.source.value < trace.sources.size(),
          "the outcome names an unknown source");
  require(std::ranges::is_sorted(trace.outputs, {}, &Output::step),
          "the output is not in order of steps");
  require(std::ranges::is_sorted(trace.bindings, {}, &Binding::step),
          "the variables are not in order of steps");
}

void nameTables(Trace& trace) {
  for (const Binding& binding : trace.bindings) {
    require(binding.name.value < trace.strings.size(), "a variable has an unknown name");
    TableInfo& table = infoOf(trace, binding.table);
    // The first variable stays the name, unless it was only a parameter.
    if (table.name && (table.scope != Scope::Parameter || binding.scope == Scope::Parameter)) {
      continue;
    }
    table.name = binding.name;
    table.scope = binding.scope;
    table.library = table.library || (binding.scope == Scope::Library && table.created == Step{});
  }
  trace.names = TableNames{trace};
}

}  // namespace

TraceBuilder::TraceBuilder()
    : trace_(std::make_shared<Trace>()), indexer_(std::make_unique<Indexer>(*trace_)) {}

TraceBuilder::~TraceBuilder() = default;

SourceId TraceBuilder::addSource(Source source) {
  textBytes_ += sizeof(Source) + source.name.size() + source.text.size();
  trace_->sources.push_back(std::move(source));
  return SourceId{convert<std::uint32_t>(trace_->sources.size() - 1)};
}

SiteId TraceBuilder::addSite(Site site) {
  textBytes_ += sizeof(Site) + sizeof(Costs) + sizeof(SiteNotes) + site.function.size();
  trace_->sites.push_back(std::move(site));
  return SiteId{convert<std::uint32_t>(trace_->sites.size() - 1)};
}

void TraceBuilder::addOutput(Step step, Stream stream, std::string_view bytes) {
  std::vector<Output>& outputs = trace_->outputs;
  if (outputs.empty() || outputs.back().step != step || outputs.back().stream != stream) {
    outputs.push_back({step, stream, trace_->outputText.size(), 0});
  }
  outputs.back().length += bytes.size();
  trace_->outputText.append(bytes);
}

// A loop can swap variables for ever without making a step, so each repeat replaces the last.
void TraceBuilder::addBinding(const Binding& binding) {
  std::vector<Binding>& bindings = trace_->bindings;
  const auto recent = bindings.end() - std::min<std::ptrdiff_t>(std::ssize(bindings), 32);
  const auto original = std::find(recent, bindings.end(), binding);
  // The original stays, because it may be the one that names its table.
  if (original != bindings.end()) {
    const auto repeat = std::find(original + 1, bindings.end(), binding);
    if (repeat != bindings.end()) bindings.erase(repeat);
  }
  bindings.push_back(binding);
}

void TraceBuilder::begin(const Operation& operation) { begun_ = operation; }

void TraceBuilder::add(const Event& event) {
  require(writer_ || begun_, "an event comes before any operation");
  if (!writer_) writer_ = std::make_unique<ChunkWriter>();
  if (writer_->full()) flush();
  if (begun_) writer_->begin(*std::exchange(begun_, std::nullopt));
  std::visit([&](const auto& each) { writer_->add(each); }, event);
}

void TraceBuilder::addChunk(std::string_view bytes) {
  try {
    indexer_->addChunk(bytes);
  } catch (const BadTrace& fault) {
    throw BadTrace("step " + std::to_string(indexer_->lastStep().number + 1) + ": " + fault.what());
  }
}

std::uint64_t TraceBuilder::textBytes() const {
  return textBytes_ + trace_->strings.totalBytes() + trace_->outputText.size() +
         listBytes(trace_->outputs);
}

// A list is counted twice, as it is while it moves to a larger place.
std::uint64_t TraceBuilder::stepBytes() const {
  const Trace& trace = *trace_;
  std::uint64_t lists = listBytes(trace.bindings) + listBytes(trace.scriptTables) +
                        listBytes(trace.clearings) + listBytes(trace.stepsOnNoTable);
  for (const std::vector<Step>& steps : trace.marks) lists += listBytes(steps);
  for (const std::vector<Step>& steps : trace.topicSteps) lists += listBytes(steps);
  return trace.events.storedBytes() + 2 * lists + (countedBytes - countedBefore_);
}

bool TraceBuilder::fitStepsInto(std::uint64_t bytes) {
  // Each replay can come to hold a copy of every table.
  if (indexer_->world().bytes() > bytes / 3 * 2) return false;
  while (stepBytes() > bytes) {
    if (!indexer_->thinCheckpoints()) return false;
  }
  return true;
}

Step TraceBuilder::lastStep() const {
  return {trace_->lastStep().number + (writer_ ? writer_->events() : 0)};
}

SharedTrace TraceBuilder::finish(Outcome outcome) {
  if (writer_) flush();
  trace_->outcome = std::move(outcome);
  indexer_->finish();
  // A worker that is killed can lose its last events after their notes were sent.
  for (Output& output : trace_->outputs) output.step = std::min(output.step, trace_->lastStep());
  for (Binding& binding : trace_->bindings)
    binding.step = std::min(binding.step, trace_->lastStep());
  checkReferences(*trace_);
  trace_->siteCosts.resize(trace_->sites.size());
  nameTables(*trace_);
  trace_->bytes = textBytes() + stepBytes();
  return std::move(trace_);
}

void TraceBuilder::flush() {
  addChunk(writer_->bytes());
  writer_->restart();
}

}  // namespace moonscope
