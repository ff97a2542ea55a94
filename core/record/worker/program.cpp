#include "core/record/worker/program.h"

#include "core/record/process/channel.h"
#include "core/record/worker/raw/operators.h"
#include "core/record/worker/raw/prototype.h"

namespace moonscope::worker {
namespace {

void markSource(Address prototype, SourceId source) {
  tagOf(prototype) = Tag{Role::Prototype, true, source.value, 0};
  const RawPrototype parent{prototype};
  for (const Address child : parent.children()) markSource(child, source);
}

// "@file" and "=name" are names; anything else is the text of a string chunk.
std::string shownName(std::string_view chunkName) {
  if (chunkName.starts_with('@') || chunkName.starts_with('='))
    return std::string{chunkName.substr(1)};
  const std::string_view start =
      chunkName.substr(0, std::min<std::size_t>(chunkName.find('\n'), 40));
  return "[string \"" + std::string{start} + (start == chunkName ? "\"]" : "...\"]");
}

void markOperators(Function& function) {
  for (std::size_t pc = 0; pc < function.points.size(); pc += function.points[pc].effect.words) {
    const auto word = load<std::uint32_t>(function.code + pc * sizeof(std::uint32_t));
    if (mayCallMetamethod(linked.instructions.opcodeIn(word)))
      function.points[pc].matters = function.points[pc].concernsMetamethods = true;
  }
}

}  // namespace

void Program::watchOperators() {
  if (std::exchange(watchesOperators_, true)) return;
  for (std::uint32_t number = 1; number <= functions_.size(); ++number)
    markOperators(functions_[number]);
}

void Program::watchForMetamethods(Address prototype, std::uint32_t pc) {
  enter(prototype);
  recent_->points[pc].matters = recent_->points[pc].concernsMetamethods = true;
}

void Program::addChunk(Address prototype, std::string_view name, std::string_view text) {
  const SourceId next{convert<std::uint32_t>(sourceNames_.size())};
  const auto [entry, isNew] =
      sources_.try_emplace(std::string{name} + '\0' + std::string{text}, next);
  if (isNew) {
    sourceNames_.push_back(shownName(name));
    if (next.value > 0) channel.note(protocol::Note::Source, sourceNames_.back(), text);
  }
  markSource(prototype, entry->second);
}

void Program::nameFunction(Address entryPoint, const std::string& name) {
  functionNames_.try_emplace(entryPoint, name);
}

void Program::onFree(const Tag& tag) {
  if (tag.detail == 0) return;
  functions_.remove(tag.detail);
  recentBytes_ = 0;
}

std::optional<CodePosition> Program::innermostPosition(RawThread thread) {
  for (std::optional frame = thread.frame(); frame; frame = thread.callerOf(*frame)) {
    if (frame->function().isLuaFunction()) return positionOf(thread, *frame);
  }
  return std::nullopt;
}

SiteId Program::siteOfCall(RawThread thread) {
  const Raw callee = thread.frame().function();
  workingFunction_ = callee.isFunction() ? callee.entryPoint() : 0;
  const std::optional<CodePosition> caller = innermostPosition(thread);
  if (!caller) return site(SourceId{0}, 0, workingFunction());
  CodePoint& point = *caller->point;
  if (!point.calleeSite || point.lastCallee != workingFunction_) {
    point.lastCallee = workingFunction_;
    point.calleeSite = site(caller->function->source, point.line, workingFunction());
  }
  return point.calleeSite;
}

std::string_view Program::functionName(Address entryPoint) const {
  const auto known = functionNames_.find(entryPoint);
  return known == functionNames_.end() ? std::string_view{"C function"} : known->second;
}

SiteId Program::site(SourceId source, std::uint32_t line, std::string_view function) {
  const auto [entry, isNew] =
      sites_.try_emplace({source, line, function}, SiteId{convert<std::uint32_t>(sites_.size())});
  if (isNew) channel.note(protocol::Note::Site, source, line, function);
  return entry->second;
}

SourceId Program::sourceShownAs(std::string_view shown) const {
  const bool shortened = shown.starts_with("...");
  for (std::uint32_t source = 0; source < sourceNames_.size(); ++source) {
    const std::string& name = sourceNames_[source];
    if (shortened ? name.ends_with(shown.substr(3)) : name == shown) return SourceId{source};
  }
  return {};
}

void Program::enter(Address prototype) {
  Tag& tag = tagOf(prototype);
  if (tag.detail == 0) [[unlikely]] {
    tag.detail = functions_.add();
    study(prototype, functions_[tag.detail]);
  }
  recent_ = &functions_[tag.detail];
  recentCode_ = recent_->code;
  recentBytes_ = recent_->points.size() * sizeof(std::uint32_t);
}

void Program::study(Address prototype, Function& function) {
  const Channel::Busy busy(channel);
  const RawPrototype raw{prototype};
  const std::span<const std::uint32_t> code = raw.code();
  function = {addressOf(code.data()), raw.constants(), SourceId{tagOf(prototype).id},
              raw.parameterCount(), std::vector<CodePoint>(code.size())};
  const std::vector<std::uint32_t> lines = raw.lines();
  for (std::size_t pc = 0; pc < code.size(); ++pc) function.points[pc].line = lines[pc];
  for (std::size_t pc = 0; pc < code.size(); pc += function.points[pc].effect.words) {
    CodePoint& point = function.points[pc];
    point.effect = effectOf(code.subspan(pc));
    point.matters = point.effect.action != Action::None;
    // Strings need no metatable of the script's for these, which Lua skips for numbers.
    if (familyOf(linked.instructions.opcodeIn(code[pc])) == OpcodeFamily::Metamethod)
      point.matters = point.concernsMetamethods = true;
  }
  if (raw.hasVarargTable()) {
    CodePoint& first = function.points[linked.instructions.has(opcode("VARARGPREP")) ? 1 : 0];
    first.matters = first.followsVarargPacking = true;
  }
  if (watchesOperators_) markOperators(function);
  watchVariables(prototype, function);
}

// A variable is looked at where its scope begins, and after each instruction that assigns to it.
void Program::watchVariables(Address prototype, Function& function) {
  const RawPrototype raw{prototype};
  const std::span<const RawLocal> locals = raw.locals();
  std::vector<std::size_t> inScope;  // by register
  const auto scopeOf = [&](std::size_t local) {
    return local < function.parameterCount ? Scope::Parameter : Scope::Local;
  };
  std::size_t upcoming = 0;
  Operand assigned;
  for (std::size_t pc = 0; pc < function.points.size(); pc += function.points[pc].effect.words) {
    CodePoint& point = function.points[pc];
    // In 5.1 scopes end before the final return, so that of a local in the last statement is empty.
    const bool last = pc + 1 == function.points.size();
    const auto hasEnded = [&](std::size_t local) {
      return locals[local].end + (last ? 1U : 0U) <= pc;
    };
    while (!inScope.empty() && hasEnded(inScope.back())) inScope.pop_back();
    if (assigned.from == Operand::From::Upvalue) {
      watch(point, assigned, raw.upvalueName(assigned.index), Scope::Local);
    } else if (assigned.from == Operand::From::Register && assigned.index < inScope.size()) {
      const std::size_t local = inScope[assigned.index];
      watch(point, assigned, locals[local].name, scopeOf(local));
    }
    for (; upcoming < locals.size() && locals[upcoming].first <= pc; ++upcoming) {
      if (hasEnded(upcoming)) continue;
      const Operand place{Operand::From::Register, convert<std::uint32_t>(inScope.size())};
      watch(point, place, locals[upcoming].name, scopeOf(upcoming));
      inScope.push_back(upcoming);
    }
    assigned = point.effect.action == Action::Length ? Operand{} : point.effect.target;
  }
}

void Program::watch(CodePoint& point, Operand place, Address name, Scope scope) {
  // The compiler's own variables have names in parentheses.
  if (name == 0 || bytesOf(name).starts_with('(')) return;
  const StringId id = identities_.intern(bytesOf(name));
  point.watches.push_back({place, &variables_.named(id, scope)});
  point.matters = true;
}

}  // namespace moonscope::worker
