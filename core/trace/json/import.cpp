// Members may come in any order, so a fault is held back until the format and version are known:
// "this is a newer trace" says more than "this event type is unknown".
#include <fmt/core.h>

#include <map>
#include <tuple>

#include "core/trace/json/decoder.h"
#include "core/trace/json/digest.h"
#include "core/trace/json/earlier_stack.h"
#include "core/trace/json/first_pictures.h"
#include "core/trace/json/first_version.h"
#include "core/trace/trace_builder.h"

namespace moonscope {
namespace json {
namespace {

constexpr auto memberNames = namesOf(Member{});

template <class... Events>
struct EventTypes {
  explicit EventTypes(const std::variant<Events...>& /*tag*/) {}

  static constexpr std::array names{Events::name...};
  static constexpr std::array<Event (*)(Fields&), sizeof...(Events)> decoders{
      [](Fields& fields) -> Event {
        Events event;
        Events::fields(event, fields);
        return event;
      }...};
};
using AllEvents = decltype(EventTypes(Event{}));

class Importer : public ItemSink {
 public:
  void member(std::string_view name, Type type, std::uint64_t line) override {
    const std::input_iterator auto known = std::ranges::find(memberNames, name);
    member_.reset();
    if (known == memberNames.end()) {
      return reject(fmt::format("line {}: the member {} is unknown", line, quotedWord(name)));
    }
    const auto member = convert<Member>(known - memberNames.begin());
    if (std::exchange(seen_[ordinal(member)], true)) {
      return reject(fmt::format("line {}, .{}: it is repeated", line, name));
    }
    const bool isArray = type == Type::Array;
    if (isArray != isList(member)) {
      return reject(
          fmt::format("line {}, .{}: it must {}be an array", line, name, isArray ? "not " : ""));
    }
    member_ = member;
  }

  void item(const Item& item) override {
    if (!member_ || (fault_ && *member_ > Member::Version)) return;
    Digest& digest = digests_[ordinal(*member_)];
    try {
      decode(item.value);
    } catch (const BadValue& bad) {
      reject(fmt::format("line {}, {}{}: {}", item.line, pathOf(*member_, digest.count()),
                         decoder_.placeOfFault(item.value) + bad.path, bad.cause));
    } catch (const BadTrace& bad) {
      reject(doesNotReplay(bad));
    }
    digest.add(item.hash);
    if (fault_ && isTrace_ && hasVersion_) throw Failure{*fault_};
  }

  Result<SharedTrace> finish() {
    if (!isTrace_) {
      return Failure{
          fmt::format(R"(this is not a Moonscope trace: it lacks "format": "{}")", formatName)};
    }
    if (fault_) return Failure{*fault_};
    seen_[ordinal(Member::Topics)] = true;
    const std::input_iterator auto missing = std::ranges::find(seen_, false);
    if (missing != seen_.end()) {
      return Failure{fmt::format("the trace lacks \"{}\"", memberNames[missing - seen_.begin()])};
    }
    try {
      SharedTrace trace = builder_.finish(outcome_);
      checkDigests();
      return trace;
    } catch (const BadTrace& bad) {
      return Failure{doesNotReplay(bad)};
    }
  }

 private:
  static std::string pathOf(Member member, std::optional<std::uint64_t> index) {
    if (!isList(member) || !index) return fmt::format(".{}", nameOf(member));
    const std::string path = fmt::format(".{}[{}]", nameOf(member), *index);
    return member == Member::Events ? fmt::format("{} (step {})", path, *index + 1) : path;
  }

  static std::string doesNotReplay(const BadTrace& bad) {
    return fmt::format("{}; the trace was edited or damaged", bad.what());
  }

  void reject(std::string fault) {
    if (!fault_) fault_ = std::move(fault);
  }

  template <class T>
  T as(const Node& node) {
    T decoded{};
    decoder_.take(node, decoded);
    return decoded;
  }

  void decode(const Node& node) {
    RunInfo& info = builder_.info();
    switch (*member_) {
      case Member::Format:
        isTrace_ = node.type == Type::String && node.text == formatName;
        return;
      case Member::Version:
        return takeFormatVersion(as<std::uint32_t>(node));
      case Member::Lua:
        return takeLuaVersion(wordOf(node));
      case Member::Release:
        info.release = wordOf(node);
        return;
      case Member::Seed:
        return Decoder::take(node, info.seed);
      case Member::Trusted:
        return Decoder::take(node, info.trusted);
      case Member::Arguments:
        return Decoder::take(node, info.arguments.emplace_back());
      case Member::Topics:
        return info.topics.add(as<Topic>(node));
      case Member::Outcome:
        decoder_.take(node, outcome_);
        return recoverCause(outcome_);
      case Member::Sources:
        builder_.addSource(as<SourceEntry>(node));
        return;
      case Member::Output: {
        const auto output = as<OutputEntry>(node);
        return builder_.addOutput(output.step, output.stream, output.text);
      }
      case Member::Variables: {
        const auto [step, name, scope, table] = as<VariableEntry>(node);
        return builder_.addBinding({step, table, builder_.strings().intern(name), scope});
      }
      case Member::Events:
        return takeEvent(node);
      case Member::Digest:
        return takeDigests(node);
    }
  }

  void takeFormatVersion(std::uint32_t version) {
    hasVersion_ = true;
    if (version == 0) throw BadValue{"versions start at 1"};
    if (version <= formatVersion) return;
    fault_ = fmt::format(
        ".version: this trace has format version {}, and this Moonscope reads up to {}; "
        "it needs a newer Moonscope",
        version, formatVersion);
  }

  void takeLuaVersion(std::string_view name) {
    const std::optional<LuaVersion> version = parseVersion(name);
    if (!version) throw BadValue{quotedWord(name) + " is not a Lua version that Moonscope knows"};
    builder_.info().version = *version;
  }

  void takeEvent(const Node& node) {
    Fields fields(decoder_, node);
    Step step;
    const Node* type = nullptr;
    EventHead head;
    fields("step", step.number);
    fields("type", type);
    EventHead::fields(head, fields);
    if (step != builder_.lastStep().next()) {
      throw BadValue{
          fmt::format("it says {}, so events were removed, added or reordered", step.number),
          ".step"};
    }
    if (Beginning begin; fields.unlessDefault("begin", begin)) {
      head_ = head;
      builder_.begin({head.kind, head.table, siteOf(begin, head.line), begin.key, begin.value,
                      begin.chained, begin.externalKey});
    }
    if (head != head_) throw BadValue{R"(it starts a new operation, but lacks "begin")"};

    if (const std::optional<event::Objects> converted = pictures_.stepOf(wordOf(*type), fields)) {
      fields.finish();
      return builder_.add(*converted);
    }
    const std::input_iterator auto name = std::ranges::find(AllEvents::names, wordOf(*type));
    if (name == AllEvents::names.end()) {
      throw BadValue{quotedWord(type->text) + " is not a type of event", ".type"};
    }
    std::optional<Event> converted;
    if (*name == event::Stack::name)
      converted = stackOfEarlierFormat(node, fields, builder_.strings());
    const Event event =
        converted ? *converted : AllEvents::decoders[name - AllEvents::names.begin()](fields);
    fields.finish();
    builder_.add(event);
  }

  SiteId siteOf(const Beginning& begin, std::uint32_t line) {
    SiteId& site = sites_[{line, begin.source, begin.function}];
    if (!site) site = builder_.addSite({SourceId{begin.source}, line, begin.function});
    return site;
  }

  void takeDigests(const Node& node) {
    Fields fields(decoder_, node);
    for (std::size_t member = ordinal(Member::Lua); member < recorded_.size(); ++member) {
      if (member != ordinal(Member::Topics)) {
        fields(memberNames[member], recorded_[member]);
      } else if (!fields.unlessDefault(memberNames[member], recorded_[member])) {
        recorded_[member] = Digest{}.text();
      }
    }
    fields.finish();
  }

  void checkDigests() const {
    // A fuzzer cannot forge digests, and should reach what lies behind them.
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    for (std::size_t member = ordinal(Member::Lua); member < recorded_.size(); ++member) {
      const Digest& digest = digests_[member];
      if (digest.text() == recorded_[member]) continue;
      throw Failure{fmt::format(
          "{}: this was edited after it was recorded (it does not match the trace's digest), so "
          "it may not be what Lua did; record the script again",
          pathOf(convert<Member>(member), digest.changedItem(recorded_[member])))};
    }
#endif
  }

  TraceBuilder builder_;
  Decoder decoder_{builder_.strings()};
  PictureConverter pictures_;
  OutcomeEntry outcome_;
  std::optional<Member> member_;
  std::optional<EventHead> head_;
  std::map<std::tuple<std::uint32_t, std::uint32_t, std::string>, SiteId> sites_;
  std::array<bool, memberNames.size()> seen_{};
  std::array<Digest, memberNames.size()> digests_;
  std::array<std::string, ordinal(Member::Digest)> recorded_;
  bool isTrace_ = false;
  bool hasVersion_ = false;
  std::optional<std::string> fault_;
};

}  // namespace
}  // namespace json

Result<SharedTrace> readJson(std::istream& in, const ProgressCallback& progress) {
  try {
    json::Importer importer;
    const Result<> scanned = json::scan(in, importer, progress);
    if (!scanned) return scanned.failure();
    return importer.finish();
  } catch (const Failure& failure) {
    return failure;
  } catch (const std::bad_alloc&) {
    return Failure{"the trace does not fit in memory"};
  }
}

}  // namespace moonscope
