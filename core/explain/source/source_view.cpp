#include "core/explain/source/source_view.h"

#include <fmt/format.h>

#include "core/explain/narration/narration.h"
#include "core/explain/source/stop_finder.h"
#include "core/text/literal.h"
#include "core/text/words.h"

namespace moonscope {
namespace {

std::string wordsFor(const Reading& reading, const Trace& trace, const Text& text) {
  return std::visit(
      Overloaded{[](std::int64_t number) { return std::to_string(number); },
                 [&](Value value) {
                   const std::string name = literal(trace, value);
                   // Or the parameter t would read "t = t".
                   const bool bare = value.is(Kind::Table) && !name.starts_with("table#");
                   return bare ? text("source.table", fmt::arg("name", name)) : name;
                 },
                 [](std::string_view constant) { return std::string{constant}; },
                 [&](Place place) {
                   return reading.inOldParts
                              ? text("source.old_node", fmt::arg("index", place.index))
                              : Words{trace, text}.place(place);
                 },
                 [](const std::vector<std::uint32_t>& counts) {
                   std::string list = "{";
                   for (const std::uint32_t count : counts) list += fmt::format("{}, ", count);
                   return list + "0, …}";
                 }},
      reading.content);
}

}  // namespace

std::optional<SourceView> locate(CSource& source, const SourcePlace& place) {
  const CDefinition* definition = source.definitionOf(place.function, place.file);
  const auto line =
      definition != nullptr ? definition->file->follow(*definition, place.path) : std::nullopt;
  if (!line) return std::nullopt;
  return SourceView{&source, definition, line};
}

std::vector<std::string> linesAbout(const SourceView& view) {
  const std::string at = view.line ? fmt::format(":{}", *view.line) : "";
  std::vector lines{fmt::format("{}{} {}", view.file().name(), at, view.definition->name)};
  if (view.line) {
    const std::string& line = view.file().line(*view.line);
    lines.push_back(line.substr(line.find_first_not_of(' ')));
  }
  std::string variables;
  for (const CVariable& variable : view.variables)
    variables += (variables.empty() ? "" : "; ") + variable.name + " = " + variable.value;
  if (!variables.empty()) lines.push_back(variables);
  return lines;
}

Result<CSource*> SourceShelf::sourceOf(const RunInfo& run, const Text& text) {
  const std::string version{versionName(run.version)};
  const auto entry = sources_.try_emplace(run.version, folder_ / version).first;
  if (entry->second.patch().empty()) {
    // It can still arrive: the page unpacks it after its first picture.
    sources_.erase(entry);
    return Failure{text("source.missing", fmt::arg("version", version),
                        fmt::arg("folder", displayable((folder_ / version).string())))};
  }
  const std::string release = version + "." + entry->second.patch();
  if (release == run.release) return &entry->second;
  return Failure{text("source.other_release", fmt::arg("ran", displayable(run.release)),
                      fmt::arg("installed", release))};
}

Result<SourceView> SourceShelf::viewOf(const Moment& moment, const EventReader& events,
                                       const Text& text) {
  const Trace& trace = events.trace();
  const Result<CSource*> source = sourceOf(trace.info, text);
  if (!source) return source.failure();

  const StopFinder found = findStop(Situation{moment, events});
  if (found.place() == nullptr) {
    const std::string function = narrate(moment, events, text).outline.function;
    // A function that its file keeps to itself is in one of these.
    for (const char* file : {"lgc.c", "lvm.c", "ldo.c", "ltable.c", "lstring.c"}) {
      if (function.empty()) break;
      const CDefinition* definition = (*source)->definitionOf(function, file);
      if (definition != nullptr) return SourceView{*source, definition};
    }
    return Failure{text["source.no_line"]};
  }

  const SourcePlace& place = *found.place();
  const auto [entry, isNew] = located_.try_emplace(&place);
  std::optional<SourceView>& located = entry->second;
  if (isNew) located = locate(**source, place);
  if (!located) {
    return Failure{text("source.not_found", fmt::arg("function", place.function),
                        fmt::arg("file", place.file))};
  }
  SourceView view = *located;
  for (const Watch& watch : place.watches) {
    if (const Reading* reading = found.reading(watch.quantity)) {
      view.variables.push_back({std::string{watch.name}, wordsFor(*reading, trace, text),
                                reading->place, reading->inOldParts});
    }
  }
  for (const CName type : found.types) {
    const char* header = type == "lua_State" ? "lstate.h" : "lobject.h";
    if (const CDefinition* declared = (*source)->definitionOf(type, header)) {
      view.declarations.push_back(declared);
    }
  }
  return view;
}

}  // namespace moonscope
