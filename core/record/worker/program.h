// The script's code as the recorder needs it: each instruction decoded once, with its line and
// the variables that may just have received a table.
#pragma once

#include <map>

#include "core/record/worker/raw/bytecode.h"
#include "core/record/worker/raw/state.h"
#include "core/record/worker/record_pool.h"
#include "core/record/worker/variables.h"

namespace moonscope::worker {

inline Raw readOperand(RawFrame frame, Address constants, Operand operand) {
  if (operand.from == Operand::From::Register)
    return Raw::at(frame.registers() + operand.index * at::valueBytes);
  if (operand.from == Operand::From::Constant)
    return Raw::at(constants + operand.index * at::valueBytes);
  if (operand.from == Operand::From::Upvalue) return frame.closure().upvalue(operand.index).value();
  if (operand.from == Operand::From::Integer) return Raw::integer(operand.index);
  return Raw::table(frame.closure().environment());
}

struct VariableWatch {
  Operand place;
  Variable* variable = nullptr;
};

struct CodePoint {
  bool matters = false;  // the hook has something to do here
  bool followsVarargPacking = false;
  bool concernsMetamethods = false;
  Effect effect;
  std::uint32_t line = 0;
  SiteId site;
  Address lastCallee = 0;  // the C function last seen at work for it, and its site
  SiteId calleeSite;
  std::vector<VariableWatch> watches;
};

struct Function {
  Address code = 0;
  Address constants = 0;
  SourceId source;
  std::uint8_t parameterCount = 0;
  std::vector<CodePoint> points;
};

struct CodePosition {
  Function* function = nullptr;
  CodePoint* point = nullptr;
};

class Program {
 public:
  Program(Identities& identities, Variables& variables)
      : identities_(identities), variables_(variables) {}

  // The script itself is source 0, and is not announced.
  void addChunk(Address prototype, std::string_view name, std::string_view text);
  void nameFunction(Address entryPoint, const std::string& name);
  std::string_view functionName(Address entryPoint) const;
  void onFree(const Tag& tag);
  // Until a script sets its first metatable, its operators and calls cost the hook nothing.
  void watchOperators();
  void watchForMetamethods(Address prototype, std::uint32_t pc);

  CodePosition positionOf(RawThread thread, RawFrame frame) {
    const Address instruction = thread.instructionOf(frame);
    if (instruction - recentCode_ >= recentBytes_) [[unlikely]]
      enter(frame.prototype());
    // A frame that has not begun is one before its first instruction.
    const std::size_t offset = std::max(instruction, recentCode_) - recentCode_;
    return {recent_, &recent_->points[offset / sizeof(std::uint32_t)]};
  }
  std::optional<CodePosition> innermostPosition(RawThread thread);

  SiteId siteOf(CodePosition position) {
    CodePoint& point = *position.point;
    if (!point.site) [[unlikely]]
      point.site = site(position.function->source, point.line, {});
    return point.site;
  }
  // For the C function that is running. Called from no Lua code, it gets the script's line 0.
  SiteId siteOfCall(RawThread thread);
  // The C function that last used the API, unless an instruction has run since.
  std::string_view workingFunction() const { return functionName(workingFunction_); }
  void noteInstruction() { workingFunction_ = 0; }
  SiteId site(SourceId source, std::uint32_t line, std::string_view function);

  // The source whose name Lua's error messages shorten to this.
  SourceId sourceShownAs(std::string_view shown) const;

 private:
  void enter(Address prototype);
  void study(Address prototype, Function& function);
  void watchVariables(Address prototype, Function& function);
  void watch(CodePoint& point, Operand place, Address name, Scope scope);

  Identities& identities_;
  Variables& variables_;
  RecordPool<Function> functions_;
  Function* recent_ = nullptr;
  Address recentCode_ = 0;
  std::size_t recentBytes_ = 0;
  Address workingFunction_ = 0;
  bool watchesOperators_ = false;
  std::vector<std::string> sourceNames_;
  std::unordered_map<std::string, SourceId> sources_;
  std::map<std::tuple<SourceId, std::uint32_t, std::string_view>, SiteId> sites_;
  std::unordered_map<Address, std::string> functionNames_;
};

}  // namespace moonscope::worker
