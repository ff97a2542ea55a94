// Which object a user means by a name.
#pragma once

#include "core/explain/objects/graph.h"

namespace moonscope {

// By a variable that holds it now, with any entries after that, as in `big[7].owner`; or by its
// name or number in the picture.
std::optional<Value> objectCalled(const ObjectGraph& graph, std::string_view name);

}  // namespace moonscope
