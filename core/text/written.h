// JSON that people write themselves: lessons and exercises. Every complaint names its place, as
// `stop 2: "line" should be a number`, and is thrown as a WrittenFault.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <span>

#include "core/base/numeric.h"
#include "core/lua/rules.h"
#include "core/text/text.h"

namespace moonscope {

using Json = nlohmann::ordered_json;

struct WrittenFault : std::runtime_error {
  explicit WrittenFault(const std::string& cause, std::size_t at = 0)
      : std::runtime_error(cause), line(at) {}

  // "notes.json:12: ...", as compilers write it.
  Failure in(const std::filesystem::path& file) const;

  std::size_t line;  // 0 if it is not known
};

inline constexpr std::uintmax_t largestWrittenFile = 1U << 20U;

std::string writtenBytes(const std::filesystem::path& file,
                         std::uintmax_t largest = largestWrittenFile);
Json parseWritten(std::string_view bytes);
// Of bytes that parse. Only the last value of such a key counts.
std::vector<std::string> repeatedKeys(std::string_view bytes);

// It refers to the value, which must outlive it.
class Written {
 public:
  explicit Written(const Json& value, std::string place = {})
      : value_(&value), place_(std::move(place)) {}

  const Json& json() const { return *value_; }
  bool has(const char* key) const { return value_->contains(key); }
  Written operator[](const std::string& key) const;
  // A list's items, each called by the noun and its number.
  std::vector<Written> items(std::string_view noun) const;
  std::vector<std::string> keys() const;
  std::vector<std::string> keysBesides(std::span<const std::string_view> known) const;

  std::string text() const;
  std::int64_t number(std::int64_t least, std::int64_t most) const;
  bool truth() const;
  // A text, or a list of its lines.
  std::string lines() const;
  // A text, or one for each language, of which either stands in for the other. With prose.h's
  // marks.
  std::string words(Language language) const;
  LuaVersion version() const;
  template <class Enum>
  Enum choice() const {
    constexpr auto names = namesOf(Enum{});
    return convert<Enum>(indexAmong(names));
  }

  [[noreturn]] void refuse(std::string_view complaint) const;

 private:
  std::size_t indexAmong(std::span<const std::string_view> names) const;

  const Json* value_;
  std::string place_;
};

}  // namespace moonscope
