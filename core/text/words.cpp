#include "core/text/words.h"

#include "core/text/literal.h"

namespace moonscope {

Words::Words(const Trace& trace, const Text& text)
    : trace_(trace), text_(text), rules_(rulesFor(trace.info.version)) {
  constexpr std::size_t usualFacts = 14;
  known_.reserve(usualFacts, usualFacts);
  know({{"version", std::string{versionName(version())}}});
}

void Words::know(Facts facts) {
  for (const Fact& fact : facts) known_.push_back(fmt::arg(fact.name, fact.value));
}

std::string Words::operator()(std::string_view key) const {
  return fmt::vformat(text_[key], known_);
}

std::string Words::operator()(std::string_view key, Facts facts) const {
  Words alone{trace_, text_};
  alone.know(facts);
  return alone(key);
}

void Words::append(std::string& sentences, std::string_view key) const {
  appendSentence(sentences, (*this)(key));
}

void Words::appendSentence(std::string& sentences, const std::string& sentence) const {
  if (!sentences.empty()) sentences += text_["words.between_sentences"];
  sentences += sentence;
}

std::string Words::of(Value value) const { return literal(trace_, value); }

std::string Words::count(std::string_view key, std::uint64_t number) const {
  return text_.counted(key, number);
}

std::string Words::sizes(std::uint32_t arraySize, std::uint32_t nodeCount) const {
  return text_("words.sizes", fmt::arg("slots", slots(arraySize)),
               fmt::arg("nodes", nodes(nodeCount)));
}

std::string Words::place(Place place) const {
  return text_(place.inArray() ? "words.slot" : "words.node", fmt::arg("index", place.index));
}

std::string Words::line(const Site& where) const {
  if (where.line == 0) return text_["words.no_line"];
  if (where.source == SourceId{0}) return text_("words.line", fmt::arg("line", where.line));
  return text_("words.line_of", fmt::arg("line", where.line),
               fmt::arg("file", displayable(trace_.source(where.source).name)));
}

std::string Words::list(const std::vector<std::string>& items) const {
  std::string joined;
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (index > 0) joined += text_[index + 1 < items.size() ? "words.comma" : "words.and"];
    joined += items[index];
  }
  return joined;
}

std::string Words::shortList(std::vector<std::string> items, std::size_t most) const {
  if (items.size() > most) {
    items[most] = count("words.more", items.size() - most);
    items.resize(most + 1);
  }
  return list(items);
}

Metamethod metamethodOf(const EventReader& events, const OperationSpan& operation) {
  const auto* consult = std::get_if<event::Consult>(&events.at(operation.first).event);
  return consult != nullptr ? consult->metamethod : Metamethod::Index;
}

std::string_view symbolOf(Metamethod metamethod) {
  static constexpr auto symbols = std::to_array<std::string_view>(
      {"",  "",  "#", "",  "",  "-",  "~",  "+",  "-",  "*", "/", "//",
       "%", "^", "&", "|", "~", "<<", ">>", "..", "==", "<", "<="});
  static_assert(symbols.size() == namesOf(Metamethod{}).size());
  return symbols.at(ordinal(metamethod));
}

namespace {

std::string operatorStatement(const Trace& trace, const Operation& operation, Metamethod wanted) {
  const std::string first = literal(trace, operation.key);
  if (isBinary(wanted))
    return fmt::format("{} {} {}", first, symbolOf(wanted), literal(trace, operation.value));
  if (isIndexing(wanted))
    return first + subscript(trace, operation.value) + (wanted == Metamethod::Index ? "" : " = …");
  if (wanted == Metamethod::Call) return first + "(…)";
  return wanted == Metamethod::Close ? first + " <close>" : std::string{symbolOf(wanted)} + first;
}

}  // namespace

std::string statementOf(const EventReader& events, const OperationSpan& operation) {
  const Trace& trace = events.trace();
  const auto name = [&] { return tableName(trace, operation.table); };
  switch (operation.kind) {
    case OperationKind::Create:
    case OperationKind::SetList:
      return trace.site(operation.site).function == varargPacker
                 ? "..." + name()
                 : creationOf(trace, operation.table, "{…}");
    case OperationKind::Get:
      return indexing(trace, operation.table, operation.key);
    case OperationKind::Set: {
      const std::string entry = indexing(trace, operation.table, operation.key);
      return entry + " = " + literalIn(trace, entry, operation.value);
    }
    case OperationKind::Length:
      return "#" + name();
    case OperationKind::Next:
      if (operation.key.isNil()) return fmt::format("next({})", name());
      return fmt::format("next({}, {})", name(), literal(trace, operation.key));
    case OperationKind::SetMetatable:
      return fmt::format("setmetatable({}, …)", name());
    case OperationKind::Metamethod:
      return operatorStatement(trace, operation, metamethodOf(events, operation));
    case OperationKind::Observe:
      break;
  }
  return name();
}

}  // namespace moonscope
