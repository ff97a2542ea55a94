#include <ostream>

#include "app/cli/commands.h"
#include "app/cli/escaping.h"
#include "app/cli/grid.h"
#include "app/cli/selection.h"
#include "core/explain/profile/profile.h"
#include "core/text/literal.h"
#include "core/trace/json/writer.h"

namespace moonscope::cli {
namespace {

constexpr std::size_t mostTextRows = 20;

void writeJsonFigures(json::Writer& out, const ProfileRow& row) {
  for (const auto& [name, amount] : figuresOf(row)) {
    out.key(name).number(convert<std::int64_t>(amount));
  }
}

// Opens the object of a row or a finding.
void beginJsonEntry(json::Writer& out, const Trace& trace, const auto& entry) {
  out.line().beginObject();
  out.key("source").string(displayable(trace.source(entry.source).name));
  out.key("line").number(entry.line);
  out.key("step").number(entry.step.number);
}

void writeJsonRows(json::Writer& out, const Trace& trace, const std::vector<ProfileRow>& rows) {
  out.beginArray();
  for (const ProfileRow& row : rows) {
    beginJsonEntry(out, trace, row);
    if (!row.name.empty()) out.key("name").string(row.name);
    writeJsonFigures(out, row);
    out.endObject();
  }
  out.endArray();
}

void writeJsonProfile(std::ostream& stream, const Trace& trace, const Profile& profile) {
  json::Writer out(stream);
  out.beginObject();
  out.key("lua").word(versionName(trace.info.version));
  out.key("release").string(trace.info.release);
  out.key("seed").number(trace.info.seed);
  out.key("ending").word(nameOf(trace.outcome.ending));
  out.line().key("events").number(trace.lastStep().number);
  writeJsonFigures(out, profile.total);
  out.key("adopted").number(trace.adopted);
  out.key("mismatches").number(trace.mismatches);
  writeJsonRows(out.line().key("by_line"), trace, profile.byLine);
  writeJsonRows(out.line().key("by_table"), trace, profile.byCreator);
  out.line().key("chain_lengths").beginArray();
  for (const std::uint64_t count : profile.chainLengths) out.number(convert<std::int64_t>(count));
  out.endArray();
  out.line().key("findings").beginArray();
  for (const Finding& finding : profile.findings) {
    beginJsonEntry(out, trace, finding);
    out.key("kind").word(nameOf(finding.kind));
    out.key("table").string(tableName(trace, finding.table));
    out.key("count").number(convert<std::int64_t>(finding.count));
    out.key("title").string(finding.title);
    out.key("evidence").string(finding.evidence);
    out.key("remedy").string(finding.remedy);
    out.endObject();
  }
  out.endArray();
  out.endObject();
  out.finish();
}

std::string headingOf(const Figure& figure, const Text& text) {
  return text[fmt::format("cli.profile.{}", figure.name)];
}

void writeTextRows(std::ostream& out, const Trace& trace, const std::vector<ProfileRow>& rows,
                   const std::string& title, const Text& text) {
  if (rows.empty()) return;
  Cells heading{text["cli.profile.line"]};
  for (const Figure& figure : figuresOf({})) heading.push_back(headingOf(figure, text));
  out << '\n' << title << '\n';
  writeGrid(out, "<>>>>>>>>>", heading, std::min(rows.size(), mostTextRows), [&](std::size_t at) {
    const ProfileRow& row = rows[at];
    Cells cells{lineLabel(trace, row.source, row.line) + (row.name.empty() ? "" : " " + row.name)};
    for (const Figure& figure : figuresOf(row)) cells.push_back(std::to_string(figure.amount));
    return cells;
  });
  if (rows.size() > mostTextRows) {
    out << "  " << text.counted("cli.profile.more", rows.size() - mostTextRows) << '\n';
  }
}

void writeTextProfile(std::ostream& out, const Trace& trace, const Profile& profile,
                      const Text& text) {
  out << escapedName(trace.script().name) << ": " << runLabel(trace, text) << "\n\n"
      << text["cli.profile.totals"] << '\n';
  std::vector<Figure> totals{{"events", trace.lastStep().number}};
  for (const Figure& figure : figuresOf(profile.total)) totals.push_back(figure);
  totals.insert(totals.end(), {{"adopted", trace.adopted}, {"mismatches", trace.mismatches}});
  writeGrid(out, "<>", {}, totals.size(), [&](std::size_t at) {
    return Cells{headingOf(totals[at], text), std::to_string(totals[at].amount)};
  });
  writeTextRows(out, trace, profile.byLine, text["cli.profile.by_line"], text);
  writeTextRows(out, trace, profile.byCreator, text["cli.profile.by_table"], text);

  out << '\n' << text[profile.findings.empty() ? "cli.profile.clean" : "cli.profile.findings"];
  for (const Finding& finding : profile.findings) {
    out << '\n'
        << text("cli.profile.finding",
                fmt::arg("place", lineLabel(trace, finding.source, finding.line)),
                fmt::arg("title", finding.title), fmt::arg("step", finding.step.number),
                fmt::arg("evidence", finding.evidence), fmt::arg("remedy", finding.remedy));
  }
  out << '\n';
}

}  // namespace

Result<> runProfile(Session& session) {
  const Result<SharedTrace> trace = session.trace();
  if (!trace) return trace.failure();
  const Profile profile = profileOf(*trace, session.text);
  return session.deliver([&](std::ostream& out) {
    session.invocation.json ? writeJsonProfile(out, **trace, profile)
                            : writeTextProfile(out, **trace, profile, session.text);
  });
}

}  // namespace moonscope::cli
