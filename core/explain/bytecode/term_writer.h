// The terms that formulas are made of, for one instruction.
#pragma once

#include "core/explain/bytecode/formula.h"
#include "core/explain/bytecode/register_names.h"
#include "core/lua/release.h"

namespace moonscope {

// A register, as an operand and a distance from it: R[A+1].
struct RegisterAt {
  // NOLINTNEXTLINE(google-explicit-constructor): most are an operand alone
  RegisterAt(OperandName name, std::int64_t distance = 0) : operand(name), offset(distance) {}

  OperandName operand;
  std::int64_t offset;
};

class TermWriter {
 public:
  using Terms = std::vector<FormulaTerm>;
  // As a count of registers: all up to the top of the stack.
  static constexpr std::int64_t open = -1;

  TermWriter(const Trace& run, const PrototypeImage& prototype, std::uint32_t number,
             const Execution& known);

  bool is(Opcode code) const { return instruction.opcode == code; }
  bool has(OperandName name) const { return instruction[name].has_value(); }
  std::int64_t operator[](OperandName name) const { return instruction[name].value_or(0); }

  FormulaTerm source(RegisterAt where) const;
  FormulaTerm result(RegisterAt where) const;
  Terms sources(RegisterAt first, std::int64_t count, std::string_view between = ", ") const;
  Terms results(RegisterAt first, std::int64_t count) const;
  // What a loop sets, which is in scope only in its body.
  Terms loopVariables(RegisterAt first, std::int64_t count, std::uint32_t body) const;
  FormulaTerm constant(OperandName name) const;
  FormulaTerm constantAt(std::int64_t index, std::string general) const;
  FormulaTerm registerOrConstant(OperandName name) const;
  FormulaTerm upvalue(OperandName name, TermRole role) const;
  FormulaTerm immediate(OperandName name, Value value) const;
  FormulaTerm integer(OperandName name) const {
    return immediate(name, Value::integer((*this)[name]));
  }
  // [R2], or .name for a constant that is one.
  Terms subscript(FormulaTerm key) const;

  static FormulaTerm words(std::string text);
  static FormulaTerm fixed(TermRole role, std::string general, std::string named,
                           std::optional<OperandName> operand = std::nullopt);

  const Trace& trace;
  const PrototypeImage& function;
  const InstructionSet& set;
  const std::uint32_t pc;
  const Instruction instruction;
  const Execution& execution;

 private:
  FormulaTerm inRegister(TermRole role, RegisterAt where, const RegisterNames& names) const;
  Terms range(TermRole role, RegisterAt first, std::int64_t count, std::string_view between,
              const RegisterNames& names) const;
  FormulaTerm showing(FormulaTerm term, std::optional<Value> value) const;

  RegisterNames names_;
};

}  // namespace moonscope
