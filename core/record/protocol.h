// What passes between the program and its worker. Both come from one build, so plain structs
// travel as their bytes.
//
// The program sends messages, each after its length: the request, and then a reply to each Open
// note. The worker sends frames: a FrameHeader, notes, then a chunk of events. Notes carry
// everything that is not an event. The program trusts nothing that comes after Ready.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

#include "core/record/recorder.h"

namespace moonscope::protocol {

// Followed by the script's name, text and folder, and then its arguments.
struct Settings {
  Rules rules;
  std::uint32_t seed = 0;
  bool trusted = false;
  CheckDepth checkDepth = CheckDepth::TouchedPlaces;
  Limits limits;
  Topics topics;
  GraphSteps graphSteps = GraphSteps::All;
};

struct FrameHeader {
  std::uint64_t noteBytes = 0;
  std::uint64_t eventBytes = 0;
};

enum class Note : std::uint8_t {
  Ready,     // the release, package.path
  Unfit,     // why the self-test failed
  String,    // the bytes of the next string id
  Kin,       // the same, as a Kinship: base, from, length, before, after
  Source,    // name, text
  Site,      // SourceId, line, function
  Output,    // Step, Stream, bytes
  Binding,   // Binding
  Refusal,   // Blocked, its subject
  Open,      // Reach, name. The reply is an errno and the file's text
  Waiting,   // for input
  Waited,    // for so long
  Overflow,  // Overflow; the run has ended
  End,       // Ending, message, SourceId, line
};

template <class T>
concept Plain = std::is_trivially_copyable_v<T> && !std::is_convertible_v<T, std::string_view>;

template <Plain T>
void append(std::string& message, const T& field) {
  const auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(field);
  message.append(bytes.data(), bytes.size());
}

inline void append(std::string& message, std::string_view bytes) {
  append(message, bytes.size());
  message.append(bytes);
}

constexpr std::size_t textSize(const Plain auto& /*field*/) { return 0; }
constexpr std::size_t textSize(std::string_view bytes) { return bytes.size(); }

class Fields {
 public:
  explicit Fields(std::string_view message) : rest_(message) {}

  bool empty() const { return rest_.empty(); }

  template <Plain T>
  T take() {
    T field{};
    std::memcpy(&field, advance(sizeof(T)).data(), sizeof(T));
    return field;
  }
  template <class Enum>
  Enum choice() {
    const auto number = take<std::uint8_t>();
    require(number < namesOf(Enum{}).size(), "a message has an unknown choice");
    return convert<Enum>(number);
  }

  std::string_view bytes() { return advance(take<std::size_t>()); }
  std::string text() { return std::string{bytes()}; }

 private:
  std::string_view advance(std::size_t count) {
    require(count <= rest_.size(), "a message is cut short");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::string_view rest_;
};

}  // namespace moonscope::protocol
