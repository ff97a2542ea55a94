#include "core/record/frame_reader.h"

#include "core/trace/packing.h"

namespace moonscope {

std::span<char> FrameReader::room() {
  constexpr std::size_t oneRead = 1U << 18U;
  if (buffer_.size() < filled_ + oneRead + largestRecord) {
    buffer_.resize(2 * filled_ + oneRead + largestRecord);
  }
  return {buffer_.data() + filled_, oneRead};
}

void FrameReader::received(std::size_t count) {
  using protocol::FrameHeader;
  filled_ += count;
  std::string_view rest{buffer_.data(), filled_};
  while (rest.size() >= sizeof(FrameHeader)) {
    const auto header = protocol::Fields{rest}.take<FrameHeader>();
    const std::string_view body = rest.substr(sizeof(FrameHeader));
    if (body.size() < header.noteBytes || body.size() - header.noteBytes < header.eventBytes) break;
    for (protocol::Fields notes{body.substr(0, header.noteBytes)}; !notes.empty();) readNote(notes);
    if (header.eventBytes > 0) builder_.addChunk(body.substr(header.noteBytes, header.eventBytes));
    rest = body.substr(header.noteBytes + header.eventBytes);
  }
  if (rest.size() == filled_) return;
  std::memmove(buffer_.data(), rest.data(), rest.size());
  filled_ = rest.size();
}

// Braces evaluate in order, which is the order of the fields.
void FrameReader::readNote(protocol::Fields& fields) {
  using protocol::Note;
  switch (fields.take<Note>()) {
    case Note::Ready:
      builder_.info().release = fields.text();
      return;
    case Note::Unfit:
      unfitness_ = fields.text();
      return;
    case Note::String:
      builder_.strings().append(fields.bytes());
      return;
    case Note::Continuation:
      builder_.strings().appendContinuation(fields.bytes());
      return;
    case Note::Source:
      builder_.addSource({fields.text(), fields.text()});
      return;
    case Note::Site:
      builder_.addSite({fields.take<SourceId>(), fields.take<std::uint32_t>(), fields.text()});
      return;
    case Note::Output: {
      const auto step = fields.take<Step>();
      const auto stream = fields.take<Stream>();
      const std::string_view bytes = fields.bytes();
      builder_.addOutput(step, stream, bytes);
      if (watcher_.onOutput) watcher_.onOutput(stream, bytes);
      return;
    }
    case Note::Binding:
      builder_.addBinding(fields.take<Binding>());
      return;
    case Note::Refusal:
      refusals_.push_back(fields.text());
      return;
    case Note::End:
      outcome_ = Outcome{fields.take<Ending>(),
                         fields.text(),
                         fields.take<SourceId>(),
                         fields.take<std::uint32_t>(),
                         {}};
      return;
  }
  rejectTrace("a message is of an unknown kind");
}

}  // namespace moonscope
