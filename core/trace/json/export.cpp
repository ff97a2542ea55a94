#include <algorithm>
#include <ostream>

#include "core/trace/json.h"
#include "core/trace/json_encoder.h"
#include "core/trace/store/chunk.h"

namespace moonscope {
namespace json {
namespace {

class Exporter {
 public:
  Exporter(const Trace& trace, std::ostream& stream)
      : trace_(trace), stream_(stream), out_(stream), encoder_(out_, trace.strings) {}

  Result<> run(const ProgressCallback& progress) {
    out_.beginObject();
    writeRun();
    if (!writeEvents(progress)) return Failure{"cancelled"};
    writeDigests();
    out_.line().endObject();
    out_.finish();
    if (!stream_.flush()) return Failure{"the trace could not be written"};
    return {};
  }

 private:
  void start(Member member) {
    member_ = member;
    out_.line().key(nameOf(member));
    if (isList(member)) out_.beginArray();
  }
  void endItem() { digests_[ordinal(member_)].add(out_.lastHash()); }

  void single(Member member, const auto& content) {
    start(member);
    encoder_.put(content);
    endItem();
  }

  void list(Member member, const auto& items, const auto& entryOf) {
    start(member);
    for (const auto& item : items) {
      out_.line();
      encoder_.put(entryOf(item));
      endItem();
    }
    if (!items.empty()) out_.line();
    out_.endArray();
  }

  void writeRun() {
    const RunInfo& info = trace_.info;
    single(Member::Format, formatName);
    single(Member::Version, formatVersion);
    single(Member::Lua, versionName(info.version));
    single(Member::Release, info.release);
    single(Member::Seed, info.seed);
    single(Member::Trusted, info.trusted);
    list(Member::Arguments, info.arguments, std::identity{});
    std::vector<Topic> topics;
    std::copy_if(allTopics.begin() + 1, allTopics.end(), std::back_inserter(topics),
                 [&](Topic topic) { return info.topics.has(topic); });
    if (!topics.empty()) list(Member::Topics, topics, std::identity{});
    single(Member::Outcome, OutcomeEntry{trace_.outcome});
    list(Member::Sources, trace_.sources, [](const Source& source) { return SourceEntry{source}; });
    list(Member::Output, trace_.outputs, [&](const Output& output) {
      return OutputEntry{output.step, output.stream, std::string{trace_.textOf(output)}};
    });
    list(Member::Variables, trace_.bindings, [&](const Binding& binding) {
      return VariableEntry{binding.step, std::string{trace_.strings[binding.name]}, binding.scope,
                           binding.table};
    });
  }

  // False if cancelled.
  bool writeEvents(const ProgressCallback& progress) {
    start(Member::Events);
    std::string scratch;
    for (std::size_t chunk = 0; chunk < trace_.events.chunkCount() && stream_; ++chunk) {
      if (progress && !progress(convert<double>(step_.number) / trace_.lastStep().number)) {
        return false;
      }
      readChunk(
          trace_.events.bytes(chunk, scratch),
          [this](const Operation& operation) {
            operation_ = operation;
            begins_ = true;
          },
          [this]<class E>(const E& event) {
            beginEvent(E::name);
            E::fields(event, encoder_);
            endEvent();
          });
    }
    out_.line().endArray();
    return true;
  }

  [[gnu::noinline]] void beginEvent(std::string_view type) {
    step_ = step_.next();
    out_.line().beginObject();
    encoder_("step", step_.number);
    out_.key("type").word(type);
    const Site& site = trace_.site(operation_.site);
    const EventHead head{operation_.kind, operation_.table, site.line};
    EventHead::fields(head, encoder_);
    if (std::exchange(begins_, false)) {
      encoder_("begin", Beginning{site.source.value, site.function, operation_.key,
                                  operation_.value, operation_.chained, operation_.externalKey});
    }
  }

  [[gnu::noinline]] void endEvent() {
    out_.endObject();
    endItem();
  }

  void writeDigests() {
    start(Member::Digest);
    out_.beginObject();
    for (std::size_t member = ordinal(Member::Lua); member < digests_.size(); ++member) {
      if (member == ordinal(Member::Topics) && digests_[member].count() == 0) continue;
      out_.line().key(namesOf(Member{})[member]).word(digests_[member].text());
    }
    out_.line().endObject();
  }

  const Trace& trace_;
  std::ostream& stream_;
  Writer out_;
  Encoder encoder_;
  std::array<Digest, ordinal(Member::Digest)> digests_;
  Member member_ = Member::Format;
  Step step_;
  Operation operation_;
  bool begins_ = false;
};

}  // namespace
}  // namespace json

Result<> writeJson(const Trace& trace, std::ostream& out, const ProgressCallback& progress) {
  return json::Exporter(trace, out).run(progress);
}

}  // namespace moonscope
