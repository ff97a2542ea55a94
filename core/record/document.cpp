#include "core/record/document.h"

#include <fmt/core.h>

#include <array>
#include <cstring>
#include <fstream>

namespace moonscope {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view wideEncoding = "it is in UTF-16 or UTF-32; save it as UTF-8";

Failure cannotRead(const fs::path& path, std::string_view cause) {
  return {fmt::format("cannot read {}: {}", path.string(), cause)};
}

// Takes the byte-order mark and white space that a file may start with.
std::string readLeadIn(std::istream& in) {
  constexpr std::string_view leadIn = "\xEF\xBB\xBF \t\r\n";
  std::string taken;
  while (taken.size() < 4096 && leadIn.find(convert<char>(in.peek())) != std::string_view::npos) {
    taken += convert<char>(in.get());
  }
  return taken;
}

Result<Document> readScript(const fs::path& path, std::istream& in, std::string text) {
  std::array<char, 1U << 16U> block{};
  while (in.read(block.data(), block.size()).gcount() > 0) {
    text.append(block.data(), in.gcount());
    if (text.size() > largestScriptMib << 20U) {
      return cannotRead(path, fmt::format("a script can have {} MiB at most", largestScriptMib));
    }
  }
  if (in.bad()) return cannotRead(path, std::strerror(errno));
  if (text.find('\0') < 2) return cannotRead(path, wideEncoding);
  // A pipe has no folder of its own to require from.
  const fs::path folder = fs::is_regular_file(path) ? fs::absolute(path).parent_path() : "";
  return Document{Script{path.filename(), std::move(text), folder}};
}

}  // namespace

Result<Document> openDocument(const fs::path& path, const ProgressCallback& progress) {
  std::ifstream in(path, std::ios::binary);
  std::string leadIn = in ? readLeadIn(in) : "";
  if (!in.is_open() || in.bad()) return cannotRead(path, std::strerror(errno));
  const int first = in.peek();
  if (first == 0xFF || first == 0xFE) return cannotRead(path, wideEncoding);
  // No Lua chunk starts with a brace.
  if (first != '{' && path.extension() != ".json") return readScript(path, in, std::move(leadIn));

  // Where it can, the reader starts over, so that it counts every line.
  in.clear();
  in.rdbuf()->pubseekpos(0);
  Result<SharedTrace> trace = readJson(in, progress);
  if (!trace) return Failure{fmt::format("{}: {}", path.string(), trace.failure().message)};
  return Document{*trace};
}

}  // namespace moonscope
