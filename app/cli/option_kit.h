// Options whose help and whose errors are in the user's language.
#pragma once

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <algorithm>

#include "core/base/parse_number.h"
#include "core/text/text.h"

namespace moonscope::cli {

class OptionKit {
 protected:
  explicit OptionKit(const Text& text) : text_(text) {}

  using Take = std::function<void(const std::string&)>;

  std::string help(const std::string& key) const { return text_["cli.help." + key]; }

  [[noreturn]] void refuse(const std::string& option, const std::string& given,
                           const std::string& wanted) const {
    throw CLI::ValidationError(text_("cli.bad_value", fmt::arg("option", option),
                                     fmt::arg("given", given), fmt::arg("wanted", wanted)));
  }

  [[noreturn]] void refuseChoice(const std::string& option, const std::string& given,
                                 const auto& choices) const {
    refuse(option, given,
           text_("cli.wanted.choice", fmt::arg("choices", fmt::join(choices, ", "))));
  }

  // Every value arrives as text, so that each bad one gets the same kind of message.
  static CLI::Option* addOption(CLI::App& command, const std::string& names,
                                const std::string& valueName, const std::string& description,
                                const Take& take) {
    return command.add_option_function<std::string>(names, take, description)
        ->type_name(valueName)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  }

  template <class T>
  void addNumber(CLI::App& command, const std::string& name, const std::string& valueName, T least,
                 T most, const std::string& description, auto& target) {
    addOption(command, name, valueName, description, [=, this, &target](const std::string& given) {
      const std::optional<T> number = parseNumber<T>(given);
      if (!number || !(*number >= least && *number <= most)) {
        refuse(name, given,
               text_(std::is_integral_v<T> ? "cli.wanted.integer" : "cli.wanted.number",
                     fmt::arg("least", least), fmt::arg("most", most)));
      }
      target = std::remove_reference_t<decltype(target)>{*number};
    });
  }

  void addChoice(CLI::App& command, const std::string& name, const std::string& valueName,
                 const std::vector<std::string>& choices, const Take& take) {
    addOption(command, "--" + name, valueName, help(name), [=, this](const std::string& given) {
      if (std::ranges::find(choices, given) != choices.end()) return take(given);
      refuseChoice("--" + name, given, choices);
    });
  }

  const Text& text_;
};

}  // namespace moonscope::cli
