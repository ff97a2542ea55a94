#include "core/trace/json/scanner.h"

#include <fmt/core.h>

#include <cmath>
#include <istream>
#include <nlohmann/json.hpp>

#include "core/trace/json/digest.h"
#include "core/trace/json/format.h"

namespace moonscope::json {
namespace {

constexpr std::size_t deepestNesting = 16;

// The stream in blocks, with the position that the parser has reached.
class Input {
 public:
  // What nlohmann's parser needs of an iterator. All share the one position.
  struct Cursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    char operator*() const { return *input->at_; }
    Cursor& operator++() {
      ++input->at_;
      return *this;
    }
    bool operator==(const Cursor& /*end*/) const {
      return input->at_ == input->end_ && !input->refill();
    }

    Input* input;
  };

  Input(std::istream& in, const ProgressCallback& progress) : in_(in), progress_(progress) {
    const std::streamoff start = in.tellg();
    if (start < 0) return;
    total_ = in.seekg(0, std::ios::end).tellg() - start;
    in.seekg(start);
  }

  bool cancelled() const { return cancelled_; }
  bool exhausted() const { return exhausted_; }

  std::uint64_t line() {
    std::string_view fresh{counted_, at_};
    for (std::size_t found = 0; (found = fresh.find('\n')) != std::string_view::npos; ++line_) {
      fresh.remove_prefix(found + 1);
      column_ = 0;
    }
    column_ += fresh.size();
    counted_ = at_;
    return line_;
  }
  std::string place() {
    const std::uint64_t number = line();
    return fmt::format("line {}, column {}", number, column_);
  }

 private:
  [[gnu::noinline]] bool refill() {
    line();
    cancelled_ = progress_ && !progress_(total_ > 0 ? convert<double>(read_) / total_ : 0);
    const std::streamsize count = cancelled_ ? 0 : in_.read(block_.data(), block_.size()).gcount();
    read_ += count;
    counted_ = at_ = block_.data();
    end_ = at_ + count;
    exhausted_ = count == 0;
    return !exhausted_;
  }

  std::istream& in_;
  const ProgressCallback& progress_;
  std::string block_ = std::string(1U << 16U, '\0');
  const char* at_ = block_.data();
  const char* end_ = at_;
  const char* counted_ = at_;
  std::uint64_t line_ = 1;
  std::uint64_t column_ = 0;
  std::streamoff read_ = 0;
  std::streamoff total_ = 0;
  bool cancelled_ = false;
  bool exhausted_ = false;
};

// The public names are those of nlohmann's SAX interface.
class Collector {
 public:
  Collector(Input& input, ItemSink& sink) : input_(input), sink_(sink) {}

  const std::string& fault() const { return fault_; }

  bool null() {
    hasher_.null();
    return scalar(Type::Null, 0);
  }
  bool boolean(bool truth) {
    hasher_.boolean(truth);
    return scalar(Type::Boolean, truth ? 1 : 0);
  }
  bool number_integer(std::int64_t number) {
    hasher_.number(number);
    const bool exact = number >= -largestPlainInteger && number <= largestPlainInteger;
    return scalar(exact ? Type::Integer : Type::OtherNumber, number);
  }
  bool number_unsigned(std::uint64_t number) {
    return number_integer(convert<std::int64_t>(std::min<std::uint64_t>(number, INT64_MAX)));
  }
  // Reformatting can spell 1000000000000000 as 1e+15.
  bool number_float(double number, const std::string& /*digits*/) {
    const bool whole = std::abs(number) <= largestPlainInteger && number == std::trunc(number);
    return number_integer(whole ? convert<std::int64_t>(number) : INT64_MAX);
  }
  bool string(std::string& text) {
    hasher_.string(text);
    nodes_[used_].text.swap(text);
    return scalar(Type::String, 0);
  }
  bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool key(std::string& name) {
    hasher_.key(name);
    (open_.empty() ? member_ : nodes_[used_].name).swap(name);
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(Type::Object); }
  bool start_array(std::size_t /*size*/) { return open(Type::Array); }
  bool end_object() { return close(Nesting::Object); }
  bool end_array() { return close(Nesting::Array); }

  bool parse_error(std::size_t /*offset*/, const std::string& token, const std::exception& error) {
    if (input_.exhausted()) return fail("the file ends before the trace does; it was cut short");
    // The library's own place is left out, and so is the token, which can be huge or not text.
    std::string cause = error.what();
    cause.erase(0, cause.find(cause.find(" - ") != std::string::npos ? " - " : "]") + 1);
    cause.erase(0, cause.find_first_not_of("- "));
    if (const std::size_t quoted = cause.find("'" + token + "'"); quoted != std::string::npos) {
      cause.erase(std::min(quoted, cause.find("; last read")));
    }
    return fail("this is not valid JSON: " + cause);
  }

 private:
  bool fail(std::string_view cause) {
    fault_ = fmt::format("{}: {}", input_.place(), cause);
    return false;
  }

  bool append(Type type, std::int64_t number) {
    if (!inDocument_) return fail("this is not a Moonscope trace, which is a JSON object");
    if (open_.empty()) {
      line_ = input_.line();
      if (!inList_) sink_.member(member_, type, line_);
    } else {
      ++nodes_[open_.back()].number;
    }
    Node& node = nodes_[used_++];
    node.type = type;
    node.size = 1;
    node.number = number;
    if (used_ == nodes_.size()) nodes_.emplace_back();
    return true;
  }

  bool completed() {
    if (open_.empty()) {
      sink_.item({nodes_.front(), hasher_.last(), line_});
      used_ = 0;
    }
    return true;
  }

  bool scalar(Type type, std::int64_t number) { return append(type, number) && completed(); }

  bool open(Type type) {
    hasher_.open();
    if (!inDocument_ && type == Type::Object) return inDocument_ = true;
    if (inDocument_ && !inList_ && open_.empty() && type == Type::Array) {
      sink_.member(member_, type, input_.line());
      return inList_ = true;
    }
    if (open_.size() == deepestNesting) {
      return fail(fmt::format("values are nested more than {} deep", deepestNesting));
    }
    if (!append(type, 0)) return false;
    open_.push_back(used_ - 1);
    return true;
  }

  bool close(Nesting nesting) {
    hasher_.close(nesting);
    if (open_.empty()) {
      inList_ = false;
      return true;
    }
    nodes_[open_.back()].size = used_ - open_.back();
    open_.pop_back();
    return completed();
  }

  Input& input_;
  ItemSink& sink_;
  Hasher hasher_;
  // Reused from item to item, strings and all. There is always one spare, for a key to name.
  std::vector<Node> nodes_ = std::vector<Node>(1);
  std::uint32_t used_ = 0;
  std::vector<std::uint32_t> open_;
  std::string member_;
  std::uint64_t line_ = 0;
  bool inDocument_ = false;
  bool inList_ = false;
  std::string fault_;
};

}  // namespace

Result<> scan(std::istream& in, ItemSink& sink, const ProgressCallback& progress) {
  Input input(in, progress);
  Collector collector(input, sink);
  const bool parsed =
      nlohmann::json::sax_parse(Input::Cursor{&input}, Input::Cursor{&input}, &collector);
  if (input.cancelled()) return Failure{"cancelled"};
  if (in.bad()) return Failure{fmt::format("{}: reading failed", input.place())};
  if (!parsed) return Failure{collector.fault()};
  return {};
}

}  // namespace moonscope::json
