#include <algorithm>
#include <ostream>

#include "app/cli/commands.h"
#include "app/cli/grid.h"
#include "core/explain/bytecode/paired_listing.h"
#include "core/explain/compare/comparison.h"

namespace moonscope::cli {
namespace {

// One file goes on every version named, or else on every one installed. Several files share one
// version, or have one each.
Result<std::vector<LuaVersion>> versionsOfSides(const Invocation& invocation, const Text& text) {
  std::vector<LuaVersion> versions = invocation.versions;
  const std::size_t files = invocation.files.size();
  if (files == 1 && versions.empty()) {
    std::ranges::copy_if(allVersions, std::back_inserter(versions),
                         [](LuaVersion version) { return bool{installedRelease(version)}; });
  }
  if (files > 1 && versions.size() <= 1) versions.resize(files, invocation.options.version);
  if (versions.size() < 2 || versions.size() > allVersions.size() ||
      (files > 1 && versions.size() != files)) {
    return Failure{text["cli.compare.sides"]};
  }
  return versions;
}

void writeDifference(std::ostream& out, const Comparison& comparison, const Difference& difference,
                     std::string_view key, const Text& text) {
  out << '\n' << text(key, fmt::arg("title", difference.title)) << '\n';
  writeGrid(out, "<<<", {}, comparison.size(), [&](std::size_t side) {
    return Cells{comparison.name(side),
                 text("cli.compare.step", fmt::arg("step", difference.steps[side].number)),
                 difference.sides[side]};
  });
  if (!difference.why.empty()) out << "  " << difference.why << '\n';
}

void writeComparison(std::ostream& out, const Comparison& comparison, const Text& text) {
  for (std::size_t side = 0; side < comparison.size(); ++side) {
    out << (side > 0 ? " | " : "") << comparison.name(side);
  }
  out << '\n';
  const std::optional<Difference> first = comparison.firstDifference(text);
  const std::optional<Difference> visible = comparison.firstVisibleDifference(text);
  if (first) writeDifference(out, comparison, *first, "cli.compare.first", text);
  if (visible && (!first || visible->steps != first->steps)) {
    writeDifference(out, comparison, *visible, "cli.compare.visible", text);
  }
  if (!first && !visible) out << '\n' << text["cli.compare.same"] << '\n';

  out << '\n' << text["cli.compare.endings"] << '\n';
  for (std::size_t side = 0; side < comparison.size(); ++side) {
    const SideEnding ending = comparison.ending(side, text);
    out << "  " << comparison.name(side) << ": " << ending.summary << '\n';
    for (const std::string& table : ending.tables) out << "    " << table << '\n';
  }
  out << '\n' << comparison.outputVerdict(text) << '\n';
}

void writeListing(std::ostream& out, const PairedListing& paired, const Text& text) {
  out << '\n' << paired.name << '\n';
  const Cells heading{text["bytecode.line"], "", paired.sides[0], "", "", "", paired.sides[1], ""};
  writeGrid(out, ">><<<><<", heading, paired.rows.size(), [&](std::size_t index) {
    const PairedRow& row = paired.rows[index];
    const bool beginsLine = index == 0 || paired.rows[index - 1].line != row.line;
    Cells cells{beginsLine ? std::to_string(row.line) : ""};
    const auto addSide = [&](std::size_t side) {
      if (row.pcs.at(side) == 0) return cells.resize(cells.size() + 3);
      const Formula& formula = paired.formula(row, side);
      cells.insert(cells.end(), {std::to_string(row.pcs.at(side)),
                                 std::string{nameOf(formula.opcode)}, formula.line()});
    };
    addSide(0);
    const std::array signs{"", "≠", row.pcs[0] != 0 ? "<" : ">"};  // by Likeness
    cells.emplace_back(signs.at(ordinal(row.likeness)));
    addSide(1);
    return cells;
  });
  out << "  " << paired.summary << '\n';
}

// Each side beside the next, which for versions shows what each release changed.
void writeListings(std::ostream& out, const Comparison& comparison, const Text& text) {
  out << text["cli.compare.key"] << '\n';
  for (std::size_t side = 1; side < comparison.size(); ++side) {
    const Trace& before = comparison.trace(side - 1);
    const std::array names{comparison.name(side - 1), comparison.name(side)};
    out << '\n' << names[0] << " | " << names[1] << '\n';
    if (before.prototypes.empty()) out << "  " << text["bytecode.none"] << '\n';
    for (const PrototypeImage& function : before.prototypes)
      writeListing(out, pairListings(before, function, comparison.trace(side), names, text), text);
  }
}

}  // namespace

Result<> runCompare(Session& session) {
  const Invocation& invocation = session.invocation;
  const bool listings = invocation.topics == std::vector{Topic::Stack};
  if (!listings && invocation.topics != std::vector{Topic::Tables})
    return Failure{session.text["cli.compare.topic"]};
  const Result<std::vector<LuaVersion>> versions = versionsOfSides(invocation, session.text);
  if (!versions) return versions.failure();
  std::vector<Document> documents;
  for (const std::filesystem::path& file : invocation.files) {
    Result<Document> document = session.open(file);
    if (!document) return document.failure();
    documents.push_back(std::move(*document));
  }
  // A trace holds its script, but comparing never runs what was only opened.
  if (documents.size() == 1 && std::holds_alternative<SharedTrace>(documents.front())) {
    return Failure{session.text["cli.compare.sides"]};
  }

  // No side reads standard input: only the first would get it.
  std::vector<SharedTrace> traces;
  RunOptions options = invocation.options;
  options.limits.traces = convert<std::uint32_t>(versions->size());
  for (const LuaVersion version : *versions) {
    options.version = version;
    const Result<SharedTrace> trace =
        session.traceOf(documents[traces.size() % documents.size()], options);
    if (!trace) return trace.failure();
    traces.push_back(*trace);
  }
  const Comparison comparison(std::move(traces));
  return session.deliver([&](std::ostream& out) {
    (listings ? writeListings : writeComparison)(out, comparison, session.text);
  });
}

}  // namespace moonscope::cli
