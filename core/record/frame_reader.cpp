#include "core/record/frame_reader.h"

#include "core/trace/store/packing.h"

namespace moonscope {

std::span<char> FrameReader::room() {
  constexpr std::size_t oneRead = 1U << 18U;
  const std::size_t needed = std::max(filled_, awaited_) + oneRead + largestRecord;
  // One huge string must not leave its room behind.
  if (buffer_.size() < needed || buffer_.size() > 16 * needed) {
    buffer_.resize(needed + oneRead);
    buffer_.shrink_to_fit();
  }
  return {buffer_.data() + filled_, oneRead};
}

void FrameReader::received(std::size_t count) {
  using protocol::FrameHeader;
  filled_ += count;
  std::string_view rest{buffer_.data(), filled_};
  while (rest.size() >= sizeof(FrameHeader) && !outcome_) {
    const auto header = protocol::Fields{rest}.take<FrameHeader>();
    if (!hasRoomFor(header)) return;
    awaited_ = sizeof(FrameHeader) + header.noteBytes + header.eventBytes;
    if (rest.size() < awaited_) break;
    const std::string_view body = rest.substr(sizeof(FrameHeader));
    for (protocol::Fields notes{body.substr(0, header.noteBytes)}; !notes.empty();) readNote(notes);
    if (header.eventBytes > 0) builder_.addChunk(body.substr(header.noteBytes, header.eventBytes));
    rest.remove_prefix(std::exchange(awaited_, 0));
  }
  if (rest.size() == filled_) return;
  std::memmove(buffer_.data(), rest.data(), rest.size());
  filled_ = rest.size();
}

// Ends the run if not. A frame is in memory twice for a moment, and three times while text grows.
bool FrameReader::hasRoomFor(protocol::FrameHeader frame) {
  require(std::max(frame.noteBytes, frame.eventBytes) >> 48U == 0, "a frame is absurdly large");
  const std::uint64_t limit = options_.limits.traceMib() << 20U;
  const std::uint64_t text = builder_.textBytes() + frame.noteBytes;
  const bool textFull = text > options_.limits.textMib() << 20U;
  if (!textFull && 2 * text + 2 * frame.eventBytes < limit &&
      builder_.fitStepsInto(limit - 2 * text - 2 * frame.eventBytes)) {
    return true;
  }
  outcome_ =
      Outcome{.ending = Ending::MemoryLimit, .full = textFull ? Overflow::Text : Overflow::Steps};
  return false;
}

// Braces evaluate in order, which is the order of the fields.
void FrameReader::readNote(protocol::Fields& fields) {
  using protocol::Note;
  switch (fields.take<Note>()) {
    case Note::Ready:
      require(!modules_, "it began twice");
      builder_.info().release = fields.text();
      modules_.emplace(script_.folder, fields.bytes());
      if (!options_.readsModules) modules_.emplace(script_.folder, "");
      return;
    case Note::Unfit:
      unfitness_ = fields.text();
      return;
    case Note::String:
      builder_.strings().append(fields.bytes());
      return;
    case Note::Kin: {
      const Kinship kinship{fields.take<StringId>(), fields.take<std::size_t>(),
                            fields.take<std::size_t>(), fields.bytes(), fields.bytes()};
      require(builder_.strings().shares(kinship), "a string does not fit its base");
      builder_.strings().append(kinship);
      return;
    }
    case Note::Source:
      builder_.addSource({fields.text(), fields.text()});
      return;
    case Note::Site:
      builder_.addSite({fields.take<SourceId>(), fields.take<std::uint32_t>(), fields.text()});
      return;
    case Note::Output:
      return readOutput(fields);
    case Note::Binding:
      builder_.addBinding(fields.take<Binding>());
      return;
    case Note::Refusal:
      return noteRefusal({fields.choice<Blocked>(), fields.text()});
    case Note::Open:
      return handOverFile(fields);
    case Note::Waiting:
      if (options_.readsStandardInput) waitingSince_ = Clock::now();
      return;
    case Note::Waited: {
      const auto waited = fields.take<Clock::duration>();
      if (std::exchange(waitingSince_, std::nullopt)) started_ += waited;
      return;
    }
    case Note::Overflow:
      outcome_ = Outcome{.ending = Ending::MemoryLimit, .full = fields.choice<Overflow>()};
      return;
    case Note::End:
      outcome_ = Outcome{fields.choice<Ending>(), fields.text(), fields.take<SourceId>(),
                         fields.take<std::uint32_t>()};
      return;
  }
  rejectTrace("a message is of an unknown kind");
}

void FrameReader::readOutput(protocol::Fields& fields) {
  const auto step = fields.take<Step>();
  const auto stream = fields.choice<Stream>();
  const std::string_view bytes = fields.bytes();
  builder_.addOutput(step, stream, bytes);
  if (!onOutput_) return;
  const Clock::time_point began = Clock::now();
  onOutput_(stream, bytes);
  // A pager can take as long as it likes, but the cost of ordinary printing is the script's.
  if (const auto taken = Clock::now() - began; taken > std::chrono::milliseconds{50}) {
    started_ += taken;
  }
}

void FrameReader::handOverFile(protocol::Fields& fields) {
  require(modules_ && !reply_, "it asked for a file out of turn");
  const auto reach = fields.take<Reach>();
  const ModuleFiles::File file = modules_->read(fields.text().c_str(), reach);
  // dofile's refusal is an error, which the worker reports.
  if (file.withheld && reach == Reach::Require) {
    noteRefusal({file.withheld->extension() == ".so" ? Blocked::NativeCode : Blocked::Module,
                 file.withheld->string()});
  }
  protocol::append(reply_.emplace(), file.error);
  protocol::append(*reply_, file.text);
}

void FrameReader::noteRefusal(Refusal refusal) {
  constexpr std::size_t mostRefusals = 20;
  if (refusals_.size() < mostRefusals &&
      std::find(refusals_.begin(), refusals_.end(), refusal) == refusals_.end()) {
    refusals_.push_back(std::move(refusal));
  }
}

}  // namespace moonscope
