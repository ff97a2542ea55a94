#include "core/record/worker/topics/listings.h"

#include "core/record/worker/topics/look.h"

namespace moonscope::worker {
namespace {

Registers registersIn(const RegisterSet& set, std::uint32_t count) {
  while (count > 0 && !set[count - 1]) --count;
  return {set, count};
}

// Numeric loops and tests write their registers only on some of their ways.
bool alwaysWrites(Opcode code) {
  const OpcodeFamily family = familyOf(code);
  return family <= OpcodeFamily::Closure || family == OpcodeFamily::Vararg ||
         family == OpcodeFamily::Metamethod || code == opcode("TFORCALL") ||
         code == opcode("TFORLOOP") || code == opcode("CALL") || code == opcode("GETVARG");
}

std::vector<ListedInstruction> listedInstructions(RawPrototype prototype) {
  const std::span<const std::uint32_t> code = prototype.code();
  std::vector<int> scopeChanges(code.size() + 1);
  for (const RawLocal& local : prototype.locals()) {
    if (local.first >= local.end || local.end > code.size()) continue;
    ++scopeChanges[local.first];
    --scopeChanges[local.end];
  }
  const std::vector<RegisterSet> live = liveRegisters(linked.instructions, code);
  const std::size_t highest = RegisterSet{}.size() - 1;
  std::vector<ListedInstruction> listed;
  int inScope = 0;
  for (std::size_t pc = 0; pc < code.size(); ++pc) {
    inScope += scopeChanges[pc];
    const RegisterSet locals = ~(~RegisterSet{} << inScope);
    const RegisterUse use = registerUse(linked.instructions, code, pc);
    const Opcode what = linked.instructions.opcodeIn(code[pc]);
    const bool counted = alwaysWrites(what) && !use.writes[highest];
    listed.push_back(
        {registersIn(live[pc] | locals, prototype.registerCount()),
         registersIn(counted ? use.writes | locals : locals, prototype.registerCount()), what,
         use.reads[highest], code[pc]});
  }
  return listed;
}

}  // namespace

Listing& Listings::of(Address prototype) {
  Listing& listing = listings_[prototype];
  if (listing.instructions.empty()) [[unlikely]] {
    addImage(prototype);
    listing.instructions = listedInstructions(RawPrototype{prototype});
  }
  return listing;
}

PrototypeId Listings::addImage(Address prototype) {
  PrototypeId& id = listings_[prototype].id;
  if (id) return id;
  id = PrototypeId{imaged_++};
  const RawPrototype raw{prototype};
  PrototypeImage image{id,
                       SourceId{tagOf(prototype).id},
                       raw.firstLine(),
                       raw.parameterCount(),
                       raw.isVararg(),
                       raw.registerCount(),
                       {raw.code().begin(), raw.code().end()},
                       raw.lines()};
  for (std::uint32_t index = 0; index < raw.constantCount(); ++index) {
    image.constants.push_back(
        session.identities.valueOf(Raw::at(raw.constants() + index * at::valueBytes)));
  }
  for (const RawLocal& local : raw.locals())
    image.locals.push_back({nameValue(local.name), local.first, local.end});
  for (std::uint32_t index = 0; index < raw.upvalueCount(); ++index)
    image.upvalues.push_back(nameValue(raw.upvalueName(index)));
  const std::size_t place = unsent.size();
  unsent.push_back(std::move(image));
  for (const Address child : raw.children()) {
    const PrototypeId childId = addImage(child);
    unsent[place].children.push_back(childId);
  }
  return id;
}

}  // namespace moonscope::worker
