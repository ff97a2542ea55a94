#include "core/explain/bytecode/paired_listing.h"

#include <set>
#include <span>

#include "core/text/literal.h"
#include "core/text/words.h"

namespace moonscope {
namespace {

// Matching looks this far ahead, so that its cost grows only as the function does.
constexpr std::size_t matchingReach = 160;

std::string_view fileOf(const Trace& trace, const PrototypeImage& function) {
  const std::size_t source = function.source.value;
  return source == 0 || source >= trace.sources.size() ? std::string_view{}
                                                       : trace.sources[source].name;
}

const PrototypeImage* counterpartIn(const Trace& other, const Trace& one,
                                    const PrototypeImage& function) {
  const std::string_view file = fileOf(one, function);
  std::size_t earlier = 0;
  for (const PrototypeImage& each : one.prototypes)
    earlier += each.id < function.id && fileOf(one, each) == file ? 1 : 0;
  for (const PrototypeImage& each : other.prototypes) {
    if (fileOf(other, each) == file && earlier-- == 0) return &each;
  }
  return nullptr;
}

// What instructions are matched by.
struct InstructionKey {
  Opcode opcode;
  std::uint32_t line;
  std::string exact;    // its formula, without jump targets
  std::string meaning;  // the same, with unnamed registers counted from the first of them
  std::string subject;  // its first register or constant
  std::string object;   // and its last
};

InstructionKey keyOf(const Formula& formula, std::uint32_t line) {
  InstructionKey key{formula.opcode, line};
  std::optional<std::int64_t> origin;
  for (const FormulaTerm& term : formula.terms) {
    if (term.role == TermRole::Target) continue;
    key.exact += term.named;
    const std::string unnamed = term.inRegister ? fmt::format("R{}", *term.inRegister) : "";
    if (term.inRegister && term.named.starts_with(unnamed)) {
      origin = origin.value_or(*term.inRegister);
      key.meaning +=
          fmt::format("R{:+}{}", *term.inRegister - *origin, term.named.substr(unnamed.size()));
    } else {
      key.meaning += term.named;
    }
    if (term.role == TermRole::Words) continue;
    if (key.subject.empty()) key.subject = term.named;
    key.object = term.named;
  }
  return key;
}

// Its family, where the releases' ways to reach a global or to enter a loop count as one.
OpcodeFamily jobOf(Opcode code) {
  if (code == opcode("GETGLOBAL")) return OpcodeFamily::GetThroughUpvalue;
  if (code == opcode("SETGLOBAL")) return OpcodeFamily::SetThroughUpvalue;
  return code == opcode("TFORPREP") ? OpcodeFamily::Jump : familyOf(code);
}

// 0 for two that do not belong on one row.
int affinity(const InstructionKey& one, const InstructionKey& other) {
  const bool sameLine = one.line == other.line;
  const bool sameFamily =
      jobOf(one.opcode) == jobOf(other.opcode) && jobOf(one.opcode) != OpcodeFamily::Other;
  const bool sameSubject =
      !one.subject.empty() && (one.subject == other.subject || one.object == other.object);
  const int likeness =
      (one.opcode == other.opcode ? 2 : 0) +
      (one.exact == other.exact || (sameLine && one.meaning == other.meaning) ? 4 : 0) +
      (sameLine && sameFamily ? 1 : 0) + (sameLine && sameSubject ? 1 : 0);
  return likeness > 0 && sameLine ? likeness + 2 : likeness;
}

class ListingAligner {
 public:
  explicit ListingAligner(const std::array<std::vector<InstructionKey>, 2>& keys)
      : one_(keys[0]), other_(keys[1]) {}

  std::vector<PairedRow> rows() {
    while (left_ < one_.size() || right_ < other_.size()) alignSome();
    return std::move(rows_);
  }

 private:
  // The pairing with the greatest affinity in all, of which the first half is kept.
  void alignSome() {
    const std::size_t down = std::min(matchingReach, one_.size() - left_);
    const std::size_t across = std::min(matchingReach, other_.size() - right_);
    const std::span<const InstructionKey> ones{one_.data() + left_, down};
    const std::span<const InstructionKey> others{other_.data() + right_, across};
    std::vector best(down + 1, std::vector<int>(across + 1));
    for (std::size_t i = down; i-- > 0;) {
      for (std::size_t j = across; j-- > 0;) {
        best[i][j] = std::max(
            {best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + affinity(ones[i], others[j])});
      }
    }
    for (std::size_t i = 0, j = 0;
         (i < down || j < across) && std::max(i, j) < matchingReach / 2;) {
      const int paired = i < down && j < across ? affinity(ones[i], others[j]) : 0;
      const bool both = paired > 0 && best[i][j] == best[i + 1][j + 1] + paired;
      const bool mayBeFirst = i < down && (j == across || best[i][j] == best[i + 1][j]);
      const bool otherIsEarlier =
          i < down && j < across && best[i][j] == best[i][j + 1] && others[j].line < ones[i].line;
      const bool first = both || (mayBeFirst && !otherIsEarlier);
      add(first, both || !first);
      i += first ? 1 : 0;
      j += both || !first ? 1 : 0;
    }
  }

  void add(bool first, bool second) {
    PairedRow& row = rows_.emplace_back();
    row.line = first ? one_[left_].line : other_[right_].line;
    if (first && second) {
      const bool same = one_[left_].opcode == other_[right_].opcode &&
                        one_[left_].meaning == other_[right_].meaning;
      row.likeness = same ? Likeness::Same : Likeness::Changed;
      row.renumbered = same && one_[left_].exact != other_[right_].exact;
    }
    if (first) row.pcs[0] = convert<std::uint32_t>(++left_);
    if (second) row.pcs[1] = convert<std::uint32_t>(++right_);
  }

  const std::vector<InstructionKey>& one_;
  const std::vector<InstructionKey>& other_;
  std::size_t left_ = 0;
  std::size_t right_ = 0;
  std::vector<PairedRow> rows_;
};

std::string summaryOf(const PairedListing& paired, const Words& words) {
  constexpr std::size_t mostOpcodesNamed = 6;
  const auto count = [&](std::size_t side) {
    return words.count("bytecode.instructions", paired.formulas.at(side).size());
  };
  if (paired.formulas[1].empty()) return words("bytecode.unpaired", {{"side", paired.sides[1]}});
  if (std::ranges::all_of(paired.rows, [](const PairedRow& row) {
        return row.likeness == Likeness::Same && !row.renumbered;
      }))
    return words("bytecode.same", {{"instructions", count(0)}});
  const bool asMany = paired.formulas[0].size() == paired.formulas[1].size();
  std::string summary =
      words(asMany ? "bytecode.as_many" : "bytecode.counts", {{"one", paired.sides[0]},
                                                              {"ones", count(0)},
                                                              {"other", paired.sides[1]},
                                                              {"others", count(1)}});
  for (const std::size_t side : {0U, 1U}) {
    std::set<Opcode> seen{Opcode::None};
    for (const Formula& formula : paired.formulas.at(1 - side)) seen.insert(formula.opcode);
    std::vector<std::string> own;
    for (const Formula& formula : paired.formulas.at(side)) {
      if (seen.insert(formula.opcode).second) own.push_back(words.code(nameOf(formula.opcode)));
    }
    if (own.empty()) continue;
    words.appendSentence(
        summary, words("bytecode.only", {{"side", paired.sides.at(side)},
                                         {"opcodes", words.shortList(own, mostOpcodesNamed)}}));
  }
  if (std::ranges::any_of(paired.rows, &PairedRow::renumbered))
    words.appendSentence(summary, words("bytecode.renumbered"));
  return summary;
}

// 5.1 and 5.5 declare a local after the parameters, whether or not a table is ever made for it.
bool reservesVarargRegister(const Trace& trace, const PrototypeImage& function) {
  if (!function.vararg || function.parameters >= function.locals.size()) return false;
  const LocalImage& local = function.locals[function.parameters];
  if (!local.name.is(Kind::String)) return false;
  const std::string_view name = trace.strings[local.name.asString()];
  return name == "(vararg table)" || (name == "arg" && local.first == 0 && function.firstLine != 0);
}

}  // namespace

PairedListing pairListings(const Trace& one, const PrototypeImage& function, const Trace& other,
                           std::array<std::string, 2> sides, const Text& text) {
  PairedListing paired{function.id,
                       function.firstLine == 0
                           ? text["bytecode.chunk"]
                           : text("bytecode.function", fmt::arg("line", function.firstLine)),
                       std::move(sides)};
  if (const std::string_view file = fileOf(one, function); !file.empty())
    paired.name = fmt::format("{} · {}", displayable(file), paired.name);
  std::array<std::vector<InstructionKey>, 2> keys;
  const auto list = [&](std::size_t side, const Trace& trace, const PrototypeImage& listed) {
    for (std::uint32_t at = 0; at < listed.code.size(); ++at) {
      paired.formulas.at(side).push_back(formulaOf(trace, listed, at + 1, text));
      keys.at(side).push_back(
          keyOf(paired.formulas.at(side).back(), at < listed.lines.size() ? listed.lines[at] : 0));
    }
  };
  list(0, one, function);
  const PrototypeImage* counterpart = counterpartIn(other, one, function);
  if (counterpart != nullptr) list(1, other, *counterpart);
  paired.rows = ListingAligner{keys}.rows();
  const Words words{one, text};
  paired.summary = summaryOf(paired, words);
  const bool reserves = reservesVarargRegister(one, function);
  if (counterpart != nullptr && reserves != reservesVarargRegister(other, *counterpart)) {
    words.appendSentence(paired.summary,
                         words("bytecode.vararg_register",
                               {{"side", paired.sides.at(reserves ? 0 : 1)},
                                {"register", (reserves ? function : *counterpart).parameters}}));
  }
  return paired;
}

}  // namespace moonscope
