#include "core/explain/bytecode/term_writer.h"

#include "core/text/literal.h"

namespace moonscope {
namespace {

constexpr std::int64_t mostRegistersListed = 3;
constexpr std::size_t longestOperand = 20;

}  // namespace

TermWriter::TermWriter(const Trace& run, const PrototypeImage& prototype, std::uint32_t number,
                       const Execution& known)
    : trace(run),
      function(prototype),
      set(releaseOf(run.info.version).instructions),
      pc(number),
      instruction(set.decode(prototype.code[number - 1])),
      execution(known),
      names_(run, prototype, number) {}

FormulaTerm TermWriter::words(std::string text) {
  return {TermRole::Words, text, text, std::move(text)};
}

FormulaTerm TermWriter::fixed(TermRole role, std::string general, std::string named,
                              std::optional<OperandName> operand) {
  return {role, std::move(general), named, std::move(named), operand};
}

FormulaTerm TermWriter::showing(FormulaTerm term, std::optional<Value> value) const {
  term.value = value;
  if (!value) return term;
  const std::string name = execution.nameOf(*value);
  term.valued = name.empty() ? literal(trace, *value, longestOperand) : name;
  return term;
}

FormulaTerm TermWriter::inRegister(TermRole role, RegisterAt where,
                                   const RegisterNames& names) const {
  const auto index = convert<std::uint32_t>((*this)[where.operand] + where.offset);
  const bool written = role == TermRole::Result;
  FormulaTerm term = fixed(role,
                           fmt::format("R[{}{}]", nameOf(where.operand),
                                       where.offset == 0 ? "" : fmt::format("{:+}", where.offset)),
                           written ? names.after(index) : names.before(index), where.operand);
  term.inRegister = index;
  const auto& values = written ? execution.after : execution.before;
  return showing(std::move(term), index < values.size() ? values[index] : std::nullopt);
}

FormulaTerm TermWriter::source(RegisterAt where) const {
  return inRegister(TermRole::Source, where, names_);
}

FormulaTerm TermWriter::result(RegisterAt where) const {
  return inRegister(TermRole::Result, where, names_);
}

TermWriter::Terms TermWriter::range(TermRole role, RegisterAt first, std::int64_t count,
                                    std::string_view between, const RegisterNames& names) const {
  const auto nth = [&](std::int64_t offset) {
    return inRegister(role, {first.operand, first.offset + offset}, names);
  };
  if (count == open) {
    FormulaTerm all = nth(0);
    all.general += "…top";
    all.named += "…top";
    const auto& values = role == TermRole::Result ? execution.after : execution.before;
    all.valued = values.empty() ? all.named : "";
    for (std::int64_t offset = 0; offset <= mostRegistersListed; ++offset) {
      const FormulaTerm each = nth(offset);
      if (!each.value) break;
      all.valued += (offset > 0 ? ", " : "") + (offset < mostRegistersListed ? each.valued : "…");
    }
    return {all};
  }
  Terms terms;
  if (count > mostRegistersListed)
    return {nth(0), words(fmt::format("{0}…{0}", between)), nth(count - 1)};
  for (std::int64_t offset = 0; offset < count; ++offset) {
    if (offset > 0) terms.push_back(words(std::string{between}));
    terms.push_back(nth(offset));
  }
  return terms;
}

TermWriter::Terms TermWriter::sources(RegisterAt first, std::int64_t count,
                                      std::string_view between) const {
  return range(TermRole::Source, first, count, between, names_);
}

TermWriter::Terms TermWriter::results(RegisterAt first, std::int64_t count) const {
  return range(TermRole::Result, first, count, ", ", names_);
}

TermWriter::Terms TermWriter::loopVariables(RegisterAt first, std::int64_t count,
                                            std::uint32_t body) const {
  return range(TermRole::Result, first, count, ", ", RegisterNames{trace, function, body});
}

FormulaTerm TermWriter::constantAt(std::int64_t index, std::string general) const {
  FormulaTerm term = fixed(TermRole::Source, std::move(general), fmt::format("K{}", index));
  if (convert<std::size_t>(index) >= function.constants.size()) return term;
  term = showing(std::move(term), function.constants[index]);
  term.named = term.valued;
  return term;
}

FormulaTerm TermWriter::constant(OperandName name) const {
  FormulaTerm term = constantAt((*this)[name], fmt::format("K[{}]", nameOf(name)));
  term.operand = name;
  return term;
}

// Without a k bit, the operand's own highest bit says that it is a constant.
FormulaTerm TermWriter::registerOrConstant(OperandName name) const {
  constexpr std::int64_t firstConstant = 256;
  if ((*this)[name] < firstConstant)
    return name == OperandName::C && (*this)[OperandName::K] != 0 ? constant(name) : source(name);
  FormulaTerm term = constantAt((*this)[name] - firstConstant,
                                fmt::format("K[{}-{}]", nameOf(name), firstConstant));
  term.operand = name;
  return term;
}

FormulaTerm TermWriter::upvalue(OperandName name, TermRole role) const {
  const auto index = convert<std::size_t>((*this)[name]);
  const std::string known =
      index < function.upvalues.size() ? visibleName(trace, function.upvalues[index]) : "";
  return fixed(role, fmt::format("U[{}]", nameOf(name)),
               known.empty() ? fmt::format("U{}", index) : known, name);
}

FormulaTerm TermWriter::immediate(OperandName name, Value value) const {
  return showing(fixed(TermRole::Source, std::string{nameOf(name)}, literal(trace, value), name),
                 value);
}

TermWriter::Terms TermWriter::subscript(FormulaTerm key) const {
  if (!key.inRegister && key.value) {
    const std::string written = moonscope::subscript(trace, *key.value);
    if (written.starts_with('.')) {
      key.general = "[" + key.general + "]";
      key.named = key.valued = written;
      return {key};
    }
  }
  return {words("["), std::move(key), words("]")};
}

}  // namespace moonscope
