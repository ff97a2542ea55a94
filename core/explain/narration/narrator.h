// The narration of one step while it is being written. Each event has a `tell`, in the
// narrate_*.cpp of its mechanism.
#pragma once

#include "core/explain/narration/narration.h"
#include "core/explain/narration/situation.h"
#include "core/lua/release.h"
#include "core/text/words.h"

namespace moonscope {

class Teller : public Words {
 public:
  using Words::Words;

  const Release& release() const { return releaseOf(version()); }
  const Traits& traits() const { return release().traits; }
  const CNames& names() const { return release().names; }

  // The label is the mechanism's name unless another is given.
  void about(Mechanism mechanism, std::string_view label = {}) {
    narration_.mechanism = mechanism;
    label_ = label;
  }
  void state(std::string statement) { narration_.statement = std::move(statement); }
  void title(std::string_view key) { narration_.title = (*this)(key); }
  void say(std::string_view key) { append(narration_.body, key); }
  void say(std::string_view key, Facts facts) {
    appendSentence(narration_.body, (*this)(key, facts));
  }
  void sayCounted(std::string_view key, std::uint64_t number) {
    appendSentence(narration_.body, count(key, number));
  }
  // The first aside offered is the one kept.
  void remark(std::string_view key) {
    if (narration_.aside.empty()) narration_.aside = (*this)(key);
  }

  Narration take();

 private:
  Narration narration_;
  std::string_view label_;
};

// Besides the facts that a `tell` adds, every pattern has {table}, {key} and {version}.
class Narrator : public Situation, public Teller {
 public:
  Narrator(const Moment& moment, const EventReader& events, const Text& text);

  // The key that this step is about: in a rehash, not the operation's.
  Value key() const { return key_; }
  std::string entry(Value key) const;
  void knowEntry(Value value);  // {entry} and {value}

 private:
  Value key_;
};

// Why the operation happens, where a library function or a metatable asked for it.
void introduce(Narrator& narrator);

void tell(Narrator& narrator, const event::ConvertKey& converted);
void tell(Narrator& narrator, const event::MainPosition& position);
void tell(Narrator& narrator, const event::Probe& probe);
void tell(Narrator& narrator, const event::Read& read);
void tell(Narrator& narrator, const event::Miss& miss);

void tell(Narrator& narrator, const event::Write& write);
void tell(Narrator& narrator, const event::Collision& collision);
void tell(Narrator& narrator, const event::FreeScan& scan);
void tell(Narrator& narrator, const event::Link& link);
void tell(Narrator& narrator, const event::Relocate& relocate);
void tell(Narrator& narrator, const event::Insert& insert);

void tell(Narrator& narrator, const event::Census& census);
void tell(Narrator& narrator, const event::TestSize& test);
void tell(Narrator& narrator, const event::Decide& decision);
void tell(Narrator& narrator, const event::Resize& resize);
void tell(Narrator& narrator, const event::Move& move);
void tell(Narrator& narrator, const event::Release& release);

void tell(Narrator& narrator, const event::LengthProbe& probe);
void tell(Narrator& narrator, const event::MoveHint& move);
void tell(Narrator& narrator, const event::Border& border);

void tell(Narrator& narrator, const event::RejectKey& reject);
void tell(Narrator& narrator, const event::Resume& resume);
void tell(Narrator& narrator, const event::Visit& visit);
void tell(Narrator& narrator, const event::Exhausted& exhausted);

void tell(Narrator& narrator, const event::Consult& consult);
void tell(Narrator& narrator, const event::Follow& follow);

void tell(Narrator& narrator, const event::Create& create);
void tell(Narrator& narrator, const event::SetMetatable& set);
void tell(Narrator& narrator, const event::ClearWeak& clear);
void tell(Narrator& narrator, const event::KillKey& kill);
void tell(Narrator& narrator, const event::Free& free);
void tell(Narrator& narrator, const event::Snapshot& snapshot);
void tell(Narrator& narrator, const event::Mismatch& mismatch);

// Which side of a weak entry the collector found unreachable, as far as __mode and their
// types tell.
enum class WeakSide : std::uint8_t { Value, Key, Either };
WeakSide weakSideOf(const Situation& situation, Place place);

}  // namespace moonscope
