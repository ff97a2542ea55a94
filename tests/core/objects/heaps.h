// Scripts that build heaps, and the graph at their steps.
#pragma once

#include <functional>

#include "core/explain/objects/why.h"
#include "tests/core/record/each_version.h"

namespace moonscope::test {

const Text& inEnglish();

// Random statements on tables, weak tables, closures, coroutines, userdata and finalizers. Every
// object is a key of the weak table `census`, with a number. After each full collection, the script
// prints the numbers of those that are left, and of those whose finalizers have run.
std::string randomHeapScript(std::uint32_t seed, std::uint32_t statements);

using GraphVisit = std::function<void(const event::Objects&, const ObjectGraph&, Step)>;
void forEachGraph(const SharedTrace& trace, const GraphVisit& visit);
void atStep(const SharedTrace& trace, ObjectChange change,
            const std::function<void(const ObjectGraph&)>& visit);

}  // namespace moonscope::test
