#include "app/scene/theme.h"

#include <array>

namespace moonscope::scene {
namespace {

constexpr Color rgb(std::uint32_t hex) {
  return {convert<std::uint8_t>(hex >> 16U), convert<std::uint8_t>(hex >> 8U),
          convert<std::uint8_t>(hex), 255};
}

constexpr Theme darkTheme{
    .backdrop = rgb(0x14161e),
    .panel = rgb(0x1c1f2a),
    .raised = rgb(0x282c3c),
    .border = rgb(0x434a61),
    .text = rgb(0xe8eaf2),
    .muted = rgb(0x9aa3b8),
    .accent = rgb(0x6cb4ff),
    .active = rgb(0xf2d06b),
    .relocation = rgb(0xffa657),
    .rehash = rgb(0xc79bff),
    .good = rgb(0x7ddc9a),
    .bad = rgb(0xff8080),
    .string = rgb(0x7ddc9a),
    .number = rgb(0x6fd8e8),
    .keyword = rgb(0xc79bff),
};

constexpr Theme lightTheme{
    .backdrop = rgb(0xe3e7ef),
    .panel = rgb(0xffffff),
    .raised = rgb(0xeef2f9),
    .border = rgb(0xb0b9cb),
    .text = rgb(0x14161e),
    .muted = rgb(0x556079),
    .accent = rgb(0x0a5cc2),
    .active = rgb(0x946200),
    .relocation = rgb(0xc2410c),
    .rehash = rgb(0x7436c9),
    .good = rgb(0x0f7a38),
    .bad = rgb(0xc0232c),
    .string = rgb(0x0f7a38),
    .number = rgb(0x00708a),
    .keyword = rgb(0x7436c9),
    .isLight = true,
};

}  // namespace

const Theme& themeNamed(ThemeName name) { return name == ThemeName::Dark ? darkTheme : lightTheme; }

Color colorOf(const Theme& theme, Mechanism mechanism) {
  switch (mechanism) {
    case Mechanism::Creation:
    case Mechanism::Store:
      return theme.good;
    case Mechanism::Collision:
    case Mechanism::Metatable:
      return theme.accent;
    case Mechanism::Relocation:
      return theme.relocation;
    case Mechanism::Rehash:
      return theme.rehash;
    case Mechanism::Deletion:
    case Mechanism::Collector:
    case Mechanism::Fault:
      return theme.bad;
    default:
      return theme.active;
  }
}

Color pointerColor(const Theme& theme, std::size_t position) {
  const std::array colors{theme.active, theme.accent, theme.relocation, theme.rehash, theme.good};
  return colors.at(position % colors.size());
}

}  // namespace moonscope::scene
