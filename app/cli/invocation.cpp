#include "app/cli/invocation.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <numeric>

#include "app/cli/option_kit.h"
#include "app/homework/exercise_files.h"

namespace moonscope::cli {
namespace {

// These commands write every event, where the others only keep them.
constexpr std::uint32_t eventsToWrite = 5'000'000;
// An event on values or strings carries a whole picture, and can take kilobytes in JSON.
constexpr std::uint32_t picturesToTrace = 200'000;
constexpr std::uint32_t mostEvents = 4'000'000'000;

std::uint32_t defaultEvents(Command command, Topics topics) {
  const bool hasPictures = topics.has(Topic::Values) || topics.has(Topic::Strings);
  if (command == Command::Assign || command == Command::Mark) return homework::usualLimits.events;
  if (command == Command::Trace) return hasPictures ? picturesToTrace : eventsToWrite;
  return command == Command::Explain ? eventsToWrite : Limits{}.events;
}

std::optional<Language> languageNamed(std::string_view code) {
  for (const Language language : {Language::English, Language::Chinese}) {
    if (code == languageCode(language)) return language;
  }
  return std::nullopt;
}

std::size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t changed = diagonal + (std::tolower(letter) == to[at - 1] ? 0 : 1);
      diagonal = std::exchange(row[at], std::min({changed, row[at] + 1, row[at - 1] + 1}));
    }
  }
  return row.back();
}

enum class Takes : std::uint8_t { One, Several };

class Grammar : OptionKit {
 public:
  explicit Grammar(const Text& text) : OptionKit(text), app_(help("about"), "moonscope") {
    app_.set_help_flag("-h,--help", help("help"));
    app_.set_version_flag("--version", "moonscope " MOONSCOPE_VERSION, help("version"));
    app_.footer(help("footer"));
    app_.require_subcommand(0, 1);
    app_.get_formatter()->column_width(26);
    for (const char* label : {"Usage", "Positionals", "OPTIONS", "SUBCOMMAND", "REQUIRED"}) {
      app_.get_formatter()->label(label, help(std::string{"label."} + label));
    }
    app_.group(help("group.commands"));
    app_.option_defaults()->group(help("group.options"));
    app_.get_help_ptr()->group(help("group.options"));
    app_.get_version_ptr()->group(help("group.options"));
    addFiles(app_, "FILE", Takes::One)->required(false);
    addLanguage(app_);
    addRunOptions(app_, Limits{}.events, Takes::One);
    addCommands();
  }

  Result<std::variant<Invocation, Reply>> parse(std::vector<std::string> words) {
    const auto divider = std::ranges::find(words, "--");
    if (divider != words.end()) result_.options.arguments.assign(divider + 1, words.end());
    words.erase(divider, words.end());
    std::ranges::reverse(words);
    try {
      app_.parse(words);
      if (result_.command != Command::Window && app_.count("FILE") > 0) {
        throw CLI::ExtrasError(app_.get_option("FILE")->results());
      }
    } catch (const CLI::CallForHelp&) {
      return {Reply{app_.help()}};
    } catch (const CLI::CallForVersion& version) {
      return {Reply{fmt::format("{}\n", version.what())}};
    } catch (const CLI::ParseError& error) {
      if (const Result<> known = checkCommand(); !known) return known.failure();
      const std::vector<CLI::App*> chosen = app_.get_subcommands();
      return Failure{
          text_("cli.usage", fmt::arg("cause", error.what()),
                fmt::arg("command", chosen.empty() ? "" : " " + chosen.front()->get_name()))};
    }
    if (const Result<> known = checkCommand(); !known) return known.failure();
    result_.options.seed = result_.seed.value_or(result_.options.seed);
    result_.options.limits.events =
        events_.value_or(defaultEvents(result_.command, result_.options.topics));
    result_.topicsGiven = !result_.topics.empty();
    if (result_.topics.empty()) result_.topics = {Topic::Tables};
    return {result_};
  }

 private:
  // A first word that is no file, and does not look like one, was meant as a command.
  Result<> checkCommand() const {
    const std::vector<std::string>& files = app_.get_option("FILE")->results();
    if (files.empty() || !app_.get_subcommands().empty()) return {};
    const std::string& word = files.front();
    std::error_code ignored;
    if (word == "-" || word.find_first_of("./") != std::string::npos ||
        std::filesystem::exists(word, ignored)) {
      return {};
    }
    const auto distance = [&](const CLI::App* each) {
      return editDistance(word, each->get_name());
    };
    const CLI::App* nearest = std::ranges::min(app_.get_subcommands({}), {}, distance);
    return Failure{
        text_("cli.no_command", fmt::arg("word", word), fmt::arg("nearest", nearest->get_name()))};
  }

  CLI::Option* addFiles(CLI::App& command, const std::string& name, Takes takes) {
    const bool several = takes == Takes::Several;
    const auto take = [this](const std::vector<std::string>& names) {
      for (const std::string& each : names) {
        result_.files.emplace_back(each == "-" ? "/dev/stdin" : each);
      }
    };
    return command
        .add_option_function<std::vector<std::string>>(name, take, help(several ? "files" : "file"))
        ->type_name("")
        ->expected(1, several ? -1 : 1)
        ->allow_extra_args(several)
        ->required();
  }

  void addLanguage(CLI::App& command) {
    addChoice(command, "lang", "L", {"en", "zh"}, [](const std::string& /*readEarlier*/) {});
  }

  void takeVersions(const std::string& given, Takes takes) {
    result_.versions.clear();
    for (const std::string& name :
         takes == Takes::Several ? CLI::detail::split(given, ',') : std::vector{given}) {
      const std::optional<LuaVersion> version = parseVersion(CLI::detail::trim_copy(name));
      if (!version) refuse("--lua", name, text_["cli.wanted.version"]);
      result_.versions.push_back(*version);
    }
    result_.options.version = result_.versions.front();
  }

  void addRunOptions(CLI::App& command, std::uint32_t events, Takes versions) {
    const bool severalVersions = versions == Takes::Several;
    const auto withDefault = [this](const std::string& key, auto value) {
      return text_("cli.help." + key, fmt::arg("default", value));
    };
    RunOptions& options = result_.options;
    command.option_defaults()->group(help("group.run"));
    addOption(command, "--lua", severalVersions ? "V,V" : "V",
              withDefault(severalVersions ? "lua_list" : "lua", versionName(options.version)),
              [=, this](const std::string& given) { takeVersions(given, versions); });
    addNumber<std::uint32_t>(command, "--seed", "N", 0, UINT32_MAX,
                             withDefault("seed", options.seed), result_.seed);
    command.add_flag("--trust", options.trusted, help("trust"));
    addNumber<double>(command, "--timeout", "SECONDS", 0.001, 1e6,
                      withDefault("timeout", options.limits.time.count()), options.limits.time);
    addNumber<std::uint32_t>(command, "--max-memory", "MIB", 1, 1U << 20U,
                             withDefault("max_memory", options.limits.memoryMib),
                             options.limits.memoryMib);
    addNumber<std::uint32_t>(command, "--max-events", "N", 1, mostEvents,
                             withDefault("max_events", events), events_);
    command.option_defaults()->group(help("group.options"));
  }

  void addTopics(CLI::App& command, const std::string& key) {
    const auto take = [this](const std::vector<std::string>& given) {
      for (const std::string& name : given) {
        const std::optional<Topic> topic = topicNamed(name);
        if (!topic) refuseChoice("--topic", name, namesOf(Topic{}));
        result_.topics.push_back(*topic);
        result_.options.topics.add(result_.topics.back());
      }
    };
    command.add_option_function<std::vector<std::string>>("--topic", take, help(key))
        ->option_text("T")
        ->delimiter(',')
        ->allow_extra_args(false);
  }

  void addTable(CLI::App& command, const std::string& key) {
    addOption(command, "--table", "NAME", help(key),
              [this](const std::string& name) { result_.table = name; });
  }

  void addSteps(CLI::App& command, const std::string& key, Takes takes) {
    const bool allowsRange = takes == Takes::Several;
    const auto take = [=, this](const std::string& given) {
      const std::size_t dash = allowsRange ? given.find('-') : std::string::npos;
      const auto first = parseNumber<std::uint32_t>(given.substr(0, dash));
      const auto last = parseNumber<std::uint32_t>(given.substr(dash + 1));
      if (!first || !last || *first == 0 || *first > *last) {
        refuse("--step", given, text_[allowsRange ? "cli.wanted.steps" : "cli.wanted.step"]);
      }
      result_.steps = {{*first}, {*last}};
    };
    addOption(command, "--step", allowsRange ? "N|A-B" : "N", help(key), take);
  }

  CLI::App& addBareCommand(const std::string& name, Command which) {
    CLI::App& command = *app_.add_subcommand(name, help("command." + name));
    command.parse_complete_callback([this, which] { result_.command = which; });
    addLanguage(command);
    return command;
  }

  // Their limits are lower, because they run scripts by the hundred.
  CLI::App& addHomeworkCommand(const std::string& name, Command which) {
    CLI::App& command = addBareCommand(name, which);
    Limits& limits = result_.options.limits;
    limits = homework::usualLimits;
    addRunOptions(command, limits.events, Takes::One);
    limits = {};
    command.preparse_callback([&limits](std::size_t /*words*/) { limits = homework::usualLimits; });
    return command;
  }

  void addAssign() {
    homework::AssignRequest& request = result_.homework;
    CLI::App& assign = addHomeworkCommand("assign", Command::Assign);
    assign
        .add_option("EXERCISE", request.exercises,
                    text_("cli.help.exercises",
                          fmt::arg("bundled", fmt::join(homework::bundledExercises(), ", "))))
        ->type_name("");
    addOption(assign, "--students", "FILE", help("students"), [&request](const std::string& path) {
      request.classList = path;
    })->required();
    addOption(assign, "-o,--output", "DIR", help("homework_folder"),
              [this](const std::string& path) {
                if (path.empty() || path == "-") refuse("-o", path, text_["cli.wanted.folder"]);
                result_.homework.folder = path;
              })
        ->required();
    addOption(assign, "--encoding", "NAME", help("encoding"),
              [&request](const std::string& name) { request.encoding = name; });
    assign.add_flag("--practice", request.isPractice, help("practice"));
    assign.add_flag("--print", request.isPrinted, help("print"));
    assign.get_option("--seed")->description(help("homework_seed"));
  }

  void addMark() {
    CLI::App& mark = addHomeworkCommand("mark", Command::Mark);
    addOutput(mark, Command::Mark);
    addFiles(mark, "DIR", Takes::One)->description(help("assigned_folder"));
    addFiles(mark, "HANDINS", Takes::One)->description(help("hand_ins"));
    for (const char* name : {"--lua", "--seed"})
      mark.get_option(name)->description(help("as_assigned"));
    mark.get_option("--trust")->description(help("mark_trust"));
  }

  void addOutput(CLI::App& command, Command which) {
    const bool isFigure = which == Command::Render;
    addOption(command, "-o,--output", isFigure ? "OUT" : "FILE",
              help(isFigure ? "figure_output" : "output"),
              [this](const std::string& path) {
                if (path.empty()) refuse("-o", path, text_["cli.wanted.file"]);
                result_.output = path == "-" ? "/dev/stdout" : path;
              })
        ->required(isFigure);
  }

  CLI::App& addCommand(const std::string& name, Command which) {
    CLI::App& command = addBareCommand(name, which);
    addOutput(command, which);
    if (which == Command::Versions) return *command.footer("");
    const bool compares = which == Command::Compare;
    const Takes sides = compares || which == Command::Check ? Takes::Several : Takes::One;
    if (which == Command::Check) {
      addFiles(command, "LESSON", sides)->description(help("lessons"));
    } else {
      addFiles(command, compares || which == Command::Trace ? "SCRIPT" : "FILE", sides);
    }
    addRunOptions(command, defaultEvents(which, {}), sides);
    if (which == Command::Check) command.get_option("--lua")->description(help("lesson_lua"));
    return command;
  }

  void addFigureOptions(CLI::App& render) {
    figure::Request& figure = result_.figure;
    addTopics(render, "figure_topic");
    addTable(render, "only_table");
    addSteps(render, "figure_steps", Takes::Several);
    addChoice(render, "theme", "T", {"light", "dark"}, [&](const std::string& name) {
      figure.theme = name == "dark" ? scene::ThemeName::Dark : scene::ThemeName::Light;
    });
    render.add_flag_callback(
        "--no-caption", [&] { figure.caption = false; }, help("no_caption"));
    render.add_flag("--source", figure.source, help("figure_source"));
    addNumber<int>(render, "--width", "PIXELS", figure::widthRange.first, figure::widthRange.second,
                   help("width"), figure.width);
    addNumber<double>(render, "--speed", "X", figure::speedRange.first, figure::speedRange.second,
                      help("speed"), figure.speed);
    render.add_flag("--worksheet", figure.worksheet, help("worksheet"));
    addNumber<std::size_t>(
        render, "--questions", "N", figure::questionsRange.first, figure::questionsRange.second,
        text_("cli.help.questions", fmt::arg("default", figure.questions)), figure.questions);
  }

  void addCommands() {
    addTopics(addCommand("trace", Command::Trace), "trace_topic");

    CLI::App& layout = addCommand("layout", Command::Layout);
    addTable(layout, "table");
    addSteps(layout, "step", Takes::One);
    layout.add_flag("--json", result_.json, help("json"));

    CLI::App& explain = addCommand("explain", Command::Explain);
    addTopics(explain, "topic");
    addTable(explain, "only_table");
    addSteps(explain, "steps", Takes::Several);
    explain.add_flag("--source", result_.source, help("source"));

    addCommand("profile", Command::Profile).add_flag("--json", result_.json, help("json"));
    addTopics(addCommand("compare", Command::Compare), "compare_topic");

    CLI::App& why = addCommand("why", Command::Why);
    addTable(why, "why_table");
    addSteps(why, "why_step", Takes::One);
    addTopics(why, "why_topic");

    addFigureOptions(addCommand("render", Command::Render));
    addCommand("check", Command::Check);
    addAssign();
    addMark();
    addCommand("versions", Command::Versions);
  }

  CLI::App app_;
  Invocation result_;
  std::optional<std::uint32_t> events_;
};

}  // namespace

std::optional<Language> languageIn(const std::vector<std::string>& words) {
  std::optional<Language> language;
  for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
    if (word->starts_with("--lang=")) language = languageNamed(word->substr(word->find('=') + 1));
    if (*word == "--lang" && word + 1 != words.end()) language = languageNamed(word[1]);
  }
  return language;
}

Result<std::variant<Invocation, Reply>> parseInvocation(std::vector<std::string> words,
                                                        const Text& text) {
  return Grammar(text).parse(std::move(words));
}

}  // namespace moonscope::cli
