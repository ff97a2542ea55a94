#include "tests/core/source/witness.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "core/base/fnv1a.h"
#include "core/model/hash.h"
#include "core/text/literal.h"
#include "core/text/words.h"
#include "tests/support/support.h"

namespace moonscope::test {
namespace {

// One line of probes/probe.c.
struct Sighting {
  Step step;
  std::string_view place;
  std::string_view readings;
};

class Witness {
 public:
  explicit Witness(const SharedTrace& trace) : trace_(*trace), events_(trace) {
    for (const Output& output : trace_.outputs) {
      std::string_view rest = output.stream == Stream::Error ? trace_.textOf(output) : "";
      for (std::size_t end = 0; (end = rest.find('\n')) != std::string_view::npos;) {
        const std::string_view line = rest.substr(0, end + 1);
        const std::size_t bar = line.find_first_of("|\n");
        if (line[0] == '@') sightings_.push_back({output.step, line.substr(1, bar - 1), line});
        rest.remove_prefix(end + 1);
      }
    }
    for (StringId id{0}; id.value < trace_.strings.size(); ++id.value) {
      const std::string_view bytes = trace_.strings[id];
      strings_[fmt::format("{}.{}", bytes.size(), fnv1a(bytes))] = id;
    }
  }

  // Empty if the line ran with these values, and after the operation's earlier lines.
  std::string faultIn(const SourceView& view, const Moment& moment) {
    openWindow(moment);
    const std::string label = labelOf(view);
    std::string seen;
    for (std::size_t at = next_; at < end_; ++at) {
      if (sightings_[at].place != label) continue;
      const auto agrees = [&](const CVariable& each) { return holds(sightings_[at], each); };
      if (std::ranges::all_of(view.variables, agrees)) {
        next_ = at;
        return {};
      }
      seen = sightings_[at].readings;
    }
    std::string fault = label;
    for (const CVariable& each : view.variables) fault += " " + each.name + "=" + each.value;
    return fault + (seen.empty() ? " did not run" : " ran as " + seen);
  }

 private:
  std::size_t firstFrom(Step step) const {
    return std::ranges::lower_bound(sightings_, step, {}, &Sighting::step) - sightings_.begin();
  }

  // The model performs an operation, with those that it leads to, just before Lua does.
  void lookAhead(const OperationSpan& operation) {
    next_ = firstFrom(events_.endOfOperation(operation.first));
    end_ = next_ < sightings_.size() ? firstFrom(sightings_[next_].step.next()) : next_;
  }

  // What is found in memory has happened since the last operation before this call of a C function.
  void lookBack(const Moment& moment) {
    const Site& site = trace_.site(moment.operation.site);
    Step since = moment.operation.first;
    // Strings are not looked at inside the finalizers that follow their sweep.
    bool inFinalizers =
        std::holds_alternative<event::Strings>(moment.event) && site.function == "collectgarbage";
    while (since > Step{1}) {
      const OperationSpan& earlier = events_.at(since.previous()).operation;
      since = earlier.first;
      const bool sameCall = trace_.site(earlier.site).line == site.line && !site.function.empty();
      if (earlier.kind == OperationKind::Observe) continue;
      if (sameCall) inFinalizers = false;
      if (!sameCall && !inFinalizers) break;
    }
    // A dead key can go unnoticed until its chain is walked.
    if (const auto* kill = std::get_if<event::KillKey>(&moment.event)) {
      since = std::min(since, (*moment.before)[kill->node].arrived);
    }
    next_ = firstFrom(since > Step{} ? since.previous() : since);
    end_ = firstFrom(moment.step.next());
  }

  // These may be recorded only once their handler has begun.
  bool isSeenInHandler(const OperationSpan& operation) const {
    const Metamethod wanted = metamethodOf(events_, operation);
    return wanted == Metamethod::Concat || wanted == Metamethod::Close;
  }

  void openWindow(const Moment& moment) {
    const OperationSpan& operation = moment.operation;
    const auto* strings = std::get_if<event::Strings>(&moment.event);
    const bool compares = strings != nullptr && strings->change == StringChange::Compared;
    const bool isNew = std::exchange(operation_, operation.first) != operation.first;
    if ((operation.kind == OperationKind::Observe && !compares) ||
        operation.kind == OperationKind::Create ||
        trace_.site(operation.site).function == varargPacker) {
      lookBack(moment);
    } else if (isNew && isSeenInHandler(operation)) {
      lookAhead(operation);
      const std::size_t ahead = end_;
      lookBack(moment);
      end_ = std::max(end_, ahead);
    } else if (isNew) {
      lookAhead(operation);
    }
  }

  bool holds(const Sighting& sighting, const CVariable& variable) const {
    const std::size_t start = sighting.readings.find("|" + variable.name + "=");
    if (start == std::string_view::npos) return false;
    std::string reading{sighting.readings.substr(start + variable.name.size() + 2)};
    reading.erase(reading.find_first_of("|\n"));
    const std::string content = reading.substr(1);
    switch (reading[0]) {
      case 'w':
        return content == variable.value;
      case 'f':
        return literal(trace_, numberOf(std::strtod(content.c_str(), nullptr))) == variable.value;
      case 's':
        return strings_.contains(content) &&
               literal(trace_, Value::string(strings_.at(content))) == variable.value;
      case 't': {
        const TableId table{convert<std::uint32_t>(std::stoul(content))};
        // 5.1's table has no number while it is being made.
        return table.value == 0 || variable.value == tableName(trace_, table) ||
               variable.value == "table " + tableName(trace_, table);
      }
      default:  // a function, a userdata or a thread
        return variable.value.find_first_of("\"-0123456789") != 0;
    }
  }

  Value numberOf(double number) const {
    const auto integer = exactInteger(number);
    const bool whole = integer && !rulesFor(trace_.info.version).hasIntegers() &&
                       std::abs(number) <= 0x1p53 &&
                       Value::real(convert<double>(*integer)) == Value::real(number);
    return whole ? Value::integer(*integer) : Value::real(number);
  }

  const Trace& trace_;
  EventReader events_;
  std::vector<Sighting> sightings_;
  std::map<std::string, StringId> strings_;
  Step operation_;
  std::size_t next_ = 0;
  std::size_t end_ = 0;
};

// A pointer's place is the one that it is worded as, and an index counts up to its place.
bool labelsItsPlace(const CVariable& variable, const Moment& moment) {
  if (!variable.place) return true;
  const Place place = *variable.place;
  const Parts& parts = variable.inOldParts ? moment.after->old : *moment.after;
  const std::string index = std::to_string(place.index);
  return parts.has(place) &&
         (variable.value == index ||
          (place.inArray() && variable.value == std::to_string(place.index - 1)) ||
          variable.value.ends_with((place.inArray() ? "slot " : "node ") + index));
}

}  // namespace

const Text& english() {
  static const Text text = *Text::load(sourceFolder() / "assets", Language::English);
  return text;
}

std::string labelOf(const SourceView& view) {
  return fmt::format("{}:{}", view.file().name(), view.line.value_or(0));
}

void witness(const SharedTrace& trace, SourceShelf& shelf, Testimony& testimony,
             const std::function<void(SourceView&)>& alter) {
  Witness probes{trace};
  Replay replay{trace};
  for (Step step{1}; step <= trace->lastStep(); step = step.next()) {
    replay.seek(step);
    const Moment moment = replay.moment();
    const std::string name{std::visit([](const auto& event) { return event.name; }, moment.event)};
    const Site& site = trace->site(moment.operation.site);
    Result<SourceView> view = shelf.viewOf(moment, replay.events(), english());
    if (!view || !view->line) {
      testimony.withoutLine.insert(name + (site.function.empty() ? "" : " from C"));
      continue;
    }
    if (alter) alter(*view);
    const bool runs = !std::holds_alternative<event::Bytes>(moment.event);
    std::string fault = runs ? probes.faultIn(*view, moment) : "";
    for (const CVariable& variable : view->variables) {
      if (!labelsItsPlace(variable, moment)) fault += variable.name + " has the wrong place";
    }
    if (!fault.empty()) {
      testimony.faults.push_back(fmt::format("{}:{} {} step {} ({}): {}", trace->script().name,
                                             site.line, site.function, step.number, name, fault));
      continue;
    }
    testimony.confirmed.insert(labelOf(*view));
    for (const CVariable& variable : view->variables) {
      testimony.confirmed.insert(labelOf(*view) + " " + variable.name);
    }
  }
}

}  // namespace moonscope::test
