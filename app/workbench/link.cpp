#include "app/workbench/link.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <utility>

#include "core/base/parse_number.h"
#include "core/text/literal.h"

namespace moonscope::window {
namespace {

constexpr std::size_t longestName = 255;

// Full stops too, which a mail program would leave off the end of a link.
std::string percentEncoded(std::string_view bytes) {
  std::string encoded;
  for (const unsigned char byte : bytes) {
    const bool plain = byte < 0x80 && std::isalnum(byte) != 0;
    encoded += plain ? std::string(1, convert<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

// A % that begins no code stands for itself, as browsers have it.
std::string percentDecoded(std::string_view encoded) {
  std::string bytes;
  while (!encoded.empty()) {
    const auto code = encoded.starts_with('%') && encoded.size() >= 3
                          ? parseNumber<std::uint8_t>(encoded.substr(1, 2), 16)
                          : std::nullopt;
    bytes += code ? convert<char>(*code) : encoded.front();
    encoded.remove_prefix(code ? 3 : 1);
  }
  return bytes;
}

// Takes what comes before the separator off `rest`, and the separator too.
std::string_view takeUpTo(char separator, std::string_view& rest) {
  const std::string_view taken = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
  return taken;
}

bool readTopics(std::string_view list, std::vector<Topic>& topics) {
  while (!list.empty()) {
    const std::optional<Topic> topic = topicNamed(takeUpTo(',', list));
    if (!topic) return false;
    topics.push_back(*topic);
  }
  return true;
}

bool readField(std::string_view name, const std::string& value, Link& link) {
  if (name == "lua") return (link.version = parseVersion(value)).has_value();
  if (name == "vs") return (link.rival = parseVersion(value)).has_value();
  if (name == "seed") return (link.seed = parseNumber<std::uint32_t>(value)).has_value();
  if (name == "topic") return readTopics(value, link.topics);
  if (name == "step") {
    const auto number = parseNumber<std::uint32_t>(value);
    if (number) link.step = Step{*number};
    return number.has_value();
  }
  if (name == "lang") link.language = languageOfLocale(value);
  if (name == "end") link.ended = value != "0";
  if (name == "predict") link.predicts = value != "0";
  if (name == "name")
    link.name = std::filesystem::path{value}.filename().string().substr(0, longestName);
  if (name == "lesson") link.lesson = value;
  if (name == "script") link.script = value;
  return true;
}

}  // namespace

Result<Link> parseLink(std::string_view fragment, const Text& text) {
  constexpr std::size_t mostShown = 40;
  Link link;
  while (!fragment.empty()) {
    std::string_view value = takeUpTo('&', fragment);
    const std::string field = displayable(value.substr(0, mostShown));
    const std::string_view name = takeUpTo('=', value);
    if (!readField(name, percentDecoded(value), link))
      return Failure{text("window.link_unclear", fmt::arg("field", field))};
  }
  return link;
}

std::string fragmentOf(const Link& link) {
  std::vector<std::string> fields;
  if (link.version) fields.push_back(fmt::format("lua={}", versionName(*link.version)));
  if (link.rival) fields.push_back(fmt::format("vs={}", versionName(*link.rival)));
  if (link.seed) fields.push_back(fmt::format("seed={}", *link.seed));
  if (link.step) fields.push_back(fmt::format("step={}", link.step->number));
  if (link.ended) fields.emplace_back("end=1");
  std::vector<std::string_view> topics;
  topics.reserve(link.topics.size());
  for (const Topic topic : link.topics) topics.push_back(nameOf(topic));
  if (!topics.empty()) fields.push_back(fmt::format("topic={}", fmt::join(topics, ",")));
  if (link.language) fields.push_back(fmt::format("lang={}", languageCode(*link.language)));
  if (link.predicts) fields.emplace_back("predict=1");
  if (link.name) fields.push_back("name=" + percentEncoded(*link.name));
  if (link.lesson) fields.push_back("lesson=" + *link.lesson);
  if (link.script) fields.push_back("script=" + percentEncoded(*link.script));
  return fmt::format("{}", fmt::join(fields, "&"));
}

}  // namespace moonscope::window
