// Questions that lie side by side, where nothing can be hidden until it is answered.
#pragma once

#include "core/explain/quiz/questions.h"

namespace moonscope {

// SameRun: their pictures are of one run. OwnKeys: each will have other keys than the rest.
enum class Pictures : std::uint8_t { SameRun, OwnKeys };

// Up to `most` of them, of as many kinds as there are and in order of steps, such that no picture
// shows what an earlier question asks for.
std::vector<Question> withoutGiveaways(const SharedTrace& trace, std::vector<Question> candidates,
                                       std::size_t most, Pictures pictures = Pictures::SameRun);

// Sentences that give the main position of each key which the table holds after `shown`, or meets
// up to `last`. They do not say how many nodes it will have.
std::vector<std::string> hashFacts(Replay& replay, TableId table, Step shown, Step last,
                                   const Text& text);

}  // namespace moonscope
