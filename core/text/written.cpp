#include "core/text/written.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

#include "core/text/literal.h"

namespace moonscope {

Failure WrittenFault::in(const std::filesystem::path& file) const {
  return {displayable(line == 0 ? fmt::format("{}: {}", file.string(), what())
                                : fmt::format("{}:{}: {}", file.string(), line, what()))};
}

std::string writtenBytes(const std::filesystem::path& file, std::uintmax_t largest) {
  std::error_code fault;
  if (file_size(file, fault) > largest)
    throw WrittenFault{fault ? fault.message() : fmt::format("it is over {} MiB", largest >> 20U)};
  const std::ifstream in{file, std::ios::binary};
  if (!in) throw WrittenFault{std::generic_category().message(errno)};
  return (std::ostringstream{} << in.rdbuf()).str();
}

Json parseWritten(std::string_view bytes) {
  // Copying and writing JSON recurse.
  constexpr int deepest = 32;
  try {
    return Json::parse(bytes, [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
      if (depth > deepest) throw WrittenFault{"its brackets are nested too deeply"};
      return true;
    });
  } catch (const Json::parse_error& fault) {
    const std::string_view cause = fault.what();
    const std::string_view before = bytes.substr(0, fault.byte - 1);
    const auto lineAfter = [](std::string_view text) {
      return convert<std::size_t>(std::ranges::count(text, '\n')) + 1;
    };
    if (!utf8::is_valid(bytes.begin(), bytes.end()))
      throw WrittenFault{"this is not UTF-8; save the file as that", lineAfter(before)};
    const std::string_view tight = before.substr(0, before.find_last_not_of(" \t\r\n") + 1);
    if (tight.ends_with(',') && bytes.substr(before.size()).find_first_of(",]}") == 0)
      throw WrittenFault{"syntax error: there is a comma too many", lineAfter(tight)};
    throw WrittenFault{std::string{cause.substr(cause.find(": ") + 2)}, lineAfter(before)};
  } catch (const Json::out_of_range& /*fault*/) {
    throw WrittenFault{"a number in it is too large"};
  }
}

std::vector<std::string> repeatedKeys(std::string_view bytes) {
  std::vector<std::string> repeated;
  std::vector<std::set<std::string>> objects;
  std::ignore =
      Json::parse(bytes, [&](int /*depth*/, Json::parse_event_t event, const Json& value) {
        if (event == Json::parse_event_t::object_start) objects.emplace_back();
        if (event == Json::parse_event_t::object_end) objects.pop_back();
        if (event == Json::parse_event_t::key &&
            !objects.back().insert(value.get<std::string>()).second)
          repeated.push_back(value.get<std::string>());
        return true;
      });
  return repeated;
}

void Written::refuse(std::string_view complaint) const {
  throw WrittenFault{fmt::format("{} {}", place_.empty() ? "it" : place_, complaint)};
}

Written Written::operator[](const std::string& key) const {
  if (!value_->is_object()) refuse("should be an object, in braces");
  if (!value_->contains(key)) refuse(fmt::format("has no \"{}\"", key));
  return Written{value_->at(key),
                 fmt::format("{}{}\"{}\"", place_, place_.empty() ? "" : ": ", key)};
}

std::vector<Written> Written::items(std::string_view noun) const {
  if (!value_->is_array()) refuse("should be a list, in square brackets");
  std::vector<Written> found;
  found.reserve(value_->size());
  for (const Json& item : *value_)
    found.emplace_back(item,
                       fmt::format("{} {}", noun.empty() ? place_ + ": item" : std::string{noun},
                                   found.size() + 1));
  return found;
}

std::vector<std::string> Written::keys() const { return keysBesides({}); }

std::vector<std::string> Written::keysBesides(std::span<const std::string_view> known) const {
  if (!value_->is_object()) refuse("should be an object, in braces");
  std::vector<std::string> others;
  for (const auto& entry : value_->items()) {
    if (std::ranges::count(known, entry.key()) == 0) others.push_back(entry.key());
  }
  return others;
}

std::string Written::text() const {
  if (!value_->is_string()) refuse("should be a text, in quotes");
  return value_->get<std::string>();
}

std::int64_t Written::number(std::int64_t least, std::int64_t most) const {
  if (!value_->is_number() || value_->get<double>() < convert<double>(least) ||
      value_->get<double>() > convert<double>(most))
    refuse(fmt::format("should be a number from {} to {}", least, most));
  return value_->get<std::int64_t>();
}

bool Written::truth() const {
  if (!value_->is_boolean()) refuse("should be true or false");
  return value_->get<bool>();
}

std::string Written::lines() const {
  if (!value_->is_array()) return text();
  std::string joined;
  for (const Written& line : items({})) joined += line.text() + '\n';
  if (!joined.empty()) joined.pop_back();
  return joined;
}

std::string Written::words(Language language) const {
  const std::string own{languageCode(language)};
  const std::string code = has(own.c_str()) ? own : has("zh") && !has("en") ? "zh" : "en";
  return fromBackticks(displayable(value_->is_object() ? (*this)[code].text() : text()),
                       Markup::Code);
}

LuaVersion Written::version() const {
  const std::optional<LuaVersion> named =
      parseVersion(value_->is_number() ? value_->dump() : text());
  if (!named) refuse(fmt::format("is {}, which is not a version from 5.1 to 5.5", value_->dump()));
  return *named;
}

std::size_t Written::indexAmong(std::span<const std::string_view> names) const {
  const auto found = std::ranges::find(names, text());
  if (found == names.end())
    refuse(fmt::format("is {}, and should be one of {}", value_->dump(), fmt::join(names, ", ")));
  return convert<std::size_t>(found - names.begin());
}

}  // namespace moonscope
