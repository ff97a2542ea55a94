#include "core/record/worker/api/allocator.h"

#include "core/record/worker/objects/objects.h"
#include "core/record/worker/session.h"
#include "core/record/worker/topics/topics.h"

namespace moonscope::worker {
namespace {

void release(Address block, std::size_t size) {
  const Tag& tag = tagOf(block);
  if (tag.role == Role::Table) session.tables.onFree(tag);
  if (tag.role == Role::Prototype) session.program.onFree(tag);
  if (topics::active) topics::onFree(block);
  if (objects::active) objects::onFree(block);
  session.heap.free(block, size);
}

}  // namespace

void* reallocate(void* /*context*/, void* old, std::size_t oldSize, std::size_t size) {
  Numbering& numbering = session.identities.numbering();
  numbering.beforeHeapChanges(size == 0 ? addressOf(old) : 0);
  if (objects::active) objects::beforeHeapChanges();
  if (size == 0) {
    if (old != nullptr) release(addressOf(old), oldSize);
    return nullptr;
  }
  session.tables.onAllocation();
  if (old != nullptr) return pointerTo<void>(session.heap.resize(addressOf(old), oldSize, size));
  const Address block = session.heap.allocate(size);
  numbering.onAllocation(block, size, oldSize);
  if (topics::active) topics::onAllocation(block, oldSize);
  if (objects::active) objects::onAllocation(block, size, oldSize);
  return pointerTo<void>(block);
}

}  // namespace moonscope::worker
