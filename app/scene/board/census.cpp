// A rehash's count: keys drop into power-of-two bins, and each array size is tested in turn.
#include <bit>
#include <numeric>
#include <span>

#include "app/scene/board/board.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

constexpr std::uint32_t mostPlacesListed = 256;
constexpr std::uint32_t otherKeys = 64;  // the bin of keys that no array could hold
constexpr std::uint32_t omittedBins = 65;
// Later bins would be too wide in full: they drop the start of their range, and then the digits.
constexpr std::uint32_t binsWithRange = 10;
constexpr std::uint32_t binsWithDigits = 17;
constexpr float lowestKey = 22;  // as a pill or a bar
constexpr float highestKey = 31;
constexpr float labelsShare = 0.26F;  // of the width, at most
constexpr float widestBin = 130;
constexpr float rowsBelowFloor = 5.35F;  // four of working, and the decision
constexpr float rowsInColumn = 4.12F;

struct CountedKey {
  Value key;
  std::optional<Place> place;  // none for the new key
};

// Every key counted, if the table is small enough to show them singly.
std::vector<CountedKey> countedKeys(const TableState& state, const event::Census& census) {
  if (state.places() > mostPlacesListed) return {};
  std::vector<CountedKey> keys{{census.key}};
  for (std::uint32_t at = census.arrayCounted ? 0 : state.array.size(); at < state.places(); ++at) {
    const Place place = state.placeAt(at);
    if (!state.valueAt(place).isNil()) keys.push_back({state.keyAt(place), place});
  }
  std::ranges::stable_sort(keys, {}, [](const CountedKey& each) { return each.key.bits(); });
  return keys;
}

std::string sizeText(std::uint32_t bin) {
  return bin < binsWithDigits ? std::to_string(1U << bin) : fmt::format("2^{}", bin);
}

std::string rangeText(std::uint32_t bin) {
  if (bin < 2) return sizeText(bin);
  return bin < binsWithRange ? fmt::format("{}–{}", (1U << (bin - 1)) + 1, 1U << bin)
                             : "≤" + sizeText(bin);
}

class CensusBoard {
 public:
  CensusBoard(Canvas& canvas, const Pane& pane, const Rect& area)
      : canvas_(canvas),
        theme_(canvas.theme),
        text_(canvas.text),
        unit_(canvas.spacing),
        pane_(pane),
        census_(pane.activity->census),
        tests_(pane.activity->tests),
        decision_(pane.stepAs<event::Decide>()),
        rules_(canvas.release.rules),
        keys_(countedKeys(pane.state, census_)),
        area_(area),
        row_(keptWithin(area.height * 0.115F, lineHeight * canvas.leastText, 34 * unit_)),
        floor_(area.bottom() - rowsBelowFloor * row_) {}

  void draw() {
    const std::array<std::string, 4> labels = rowLabels();
    float labelWidth = 0;
    for (const std::string& label : labels)
      labelWidth = std::max(labelWidth, canvas_.widthOf(label, labelPen()) + 8 * unit_);
    const float room = area_.width - labelWidth;
    const float narrowestBin = census_.total < 10000 ? 66 : 86;
    const std::vector<std::uint32_t> bins =
        shownBins(howManyFit(room, narrowestBin * unit_, census_.total < 1000 ? 7 : 6));
    const auto widthsBefore = [&](std::size_t end) {
      float widths = 0;
      for (const std::uint32_t bin : std::span{bins}.first(end))
        widths += bin >= omittedBins ? 0.5F : 1;
      return widths;
    };
    const float width = std::min(room / widthsBefore(bins.size()), widestBin * unit_);
    const auto columnAt = [&](std::size_t index) {
      return Rect{area_.left + labelWidth + width * widthsBefore(index), area_.top,
                  width * (widthsBefore(index + 1) - widthsBefore(index)),
                  floor_ + rowsInColumn * row_ - area_.top};
    };
    const auto lit = std::ranges::find(bins, litBin());
    if (lit != bins.end()) drawLight(columnAt(convert<std::size_t>(lit - bins.begin())));
    drawRowLabels(labels, labelWidth);
    for (std::size_t index = 0; index < bins.size(); ++index)
      drawColumn(bins[index], columnAt(index));
    if (decision_ != nullptr) drawDecision();
  }

 private:
  std::uint32_t keysUpTo(std::uint32_t bin) const {
    const auto count = std::min<std::ptrdiff_t>(bin + 1, std::ssize(census_.bins));
    return std::accumulate(census_.bins.begin(), census_.bins.begin() + count, 0U);
  }
  std::uint32_t keysIn(std::uint32_t bin) const {
    if (bin == otherKeys) return census_.total - keysUpTo(otherKeys);
    return bin < census_.bins.size() ? census_.bins[bin] : 0;
  }
  std::uint32_t binOf(Value key) const {
    const bool fits = key.is(Kind::Integer) && (key.bits() - 1) >> rules_.arrayKeyBits == 0;
    return fits ? convert<std::uint32_t>(std::bit_width(key.bits() - 1)) : otherKeys;
  }

  // The size under test, and in the end the one chosen.
  std::optional<std::uint32_t> litBin() const {
    if (decision_ == nullptr)
      return tests_.done > 0 ? std::optional{convert<std::uint32_t>(tests_.done - 1)}
                             : std::nullopt;
    if (decision_->arraySize == 0 || !census_.arrayCounted) return std::nullopt;
    return std::countr_zero(decision_->arraySize);
  }

  // Those tested, the one after them and those with keys; of too many, the highest and
  // the ones near the light.
  std::vector<std::uint32_t> shownBins(std::size_t most) const {
    std::vector<std::uint32_t> bins;
    for (std::uint32_t bin = 0; bin < 32; ++bin) {
      if (bin <= std::max(tests_.all.size(), std::size_t{2}) || keysIn(bin) > 0) {
        if (!bins.empty() && bins.back() + 1 < bin)
          bins.push_back(bins.back() + 2 == bin ? bin - 1 : omittedBins + bin);
        bins.push_back(bin);
      }
    }
    if (keysIn(otherKeys) > 0) --most;
    if (bins.size() > most) {
      // Before any test, a large table shows the bins that hold most of its keys.
      const std::size_t wanted = litBin().value_or(keys_.empty() ? bins.size() : 0) + 3;
      const std::size_t first = std::min(std::max(wanted, most) - most, bins.size() - most);
      const bool cutShort = first + most < bins.size();
      const std::uint32_t highest = bins.back();
      bins.erase(bins.begin(), bins.begin() + convert<std::ptrdiff_t>(first));
      bins.resize(most);
      if (first > 0) bins.front() = omittedBins;
      if (cutShort) bins[most - 2] = omittedBins + 1;
      bins.back() = highest;
    }
    if (keysIn(otherKeys) > 0) bins.push_back(otherKeys);
    return bins;
  }

  float rowY(int row) const { return floor_ + row_ * (convert<float>(row) + 0.6F); }
  float fontSize() const { return canvas_.legible(row_ * 0.62F); }
  Pen labelPen() const { return {Font::Sans, fontSize(), theme_.muted, Align::Left}; }

  std::array<std::string, 4> rowLabels() const {
    const bool half = rules_.arrayFill == ArrayFill::OverHalf;
    const std::string test = text_[half ? "scene.over_half" : "scene.a_third"];
    if (canvas_.widthOf(test, labelPen()) <= labelsShare * area_.width)
      return {text_["scene.in_range"], text_["scene.so_far"], text_["scene.size_n"], test};
    return {text_["scene.in_range"], text_["scene.so_far_short"], text_["scene.size_n_short"],
            half ? "> n/2?" : "≥ n/3?"};
  }

  void drawLight(const Rect& column) {
    const Color color = decision_ != nullptr ? theme_.good : theme_.active;
    canvas_.beginWith(spriteId("census light"), Layer::Board,
                      {column, 9 * unit_, canvas_.tint(color), {color, 2 * unit_}});
  }

  void drawRowLabels(const std::array<std::string, 4>& labels, float width) {
    canvas_.begin(spriteId("census rows"), Layer::Board, area_);
    canvas_.add(
        Line{{{area_.left, floor_}, {area_.right(), floor_}}, {theme_.border, 1.5F * unit_}});
    int row = 0;
    for (const std::string& label : labels)
      canvas_.write({area_.left, rowY(row++)}, label, labelPen(), width);
  }

  void drawColumn(std::uint32_t bin, const Rect& column) {
    const float x = column.centre().x;
    const float room = column.width - 5 * unit_;
    const Pen pen{Font::Mono, fontSize(), theme_.text};
    canvas_.begin(spriteId("census column", bin), Layer::Board, column);
    if (bin >= omittedBins) {
      canvas_.write({x, rowY(0)}, "…", pen, column.width);
      return;
    }
    if (bin == otherKeys) {
      canvas_.write({x, rowY(0)}, text_["scene.other_keys"], {Font::Sans, fontSize(), theme_.muted},
                    room);
    } else {
      canvas_.write(
          {x, rowY(0)},
          canvas_.fitting({rangeText(bin), "≤" + sizeText(bin), fmt::format("≤2^{}", bin)}, pen,
                          room),
          pen, room);
      canvas_.write({x, rowY(1)}, grouped(keysUpTo(bin)), pen, room - 3 * unit_);
      canvas_.write({x, rowY(2)},
                    canvas_.fitting({sizeText(bin), fmt::format("2^{}", bin)}, pen, room), pen,
                    room);
      drawVerdict(bin, {x, rowY(3)}, room);
    }
    drawKeys(bin, {column.left + 3 * unit_, column.top + 5 * unit_, column.width - 6 * unit_,
                   floor_ - column.top - 9 * unit_});
  }

  void drawVerdict(std::uint32_t bin, Point at, float room) {
    const auto remark = [&](std::string_view key) {
      const Pen pen{Font::Sans, fontSize() * 0.85F, theme_.muted};
      canvas_.write(at, canvas_.fitting({text_[key], "–"}, pen, room), pen, room);
    };
    if (bin >= tests_.done) {
      if (decision_ != nullptr) remark("scene.not_tried");
      return;
    }
    // A size can be full enough and still be passed over, because its own bin adds no key.
    const event::TestSize& test = tests_.all[bin];
    if (!test.fits && keysIn(bin) == 0 && rules_.arrayFill == ArrayFill::AtLeastThird &&
        test.keys >= rules_.keysNeededFor(test.size))
      return remark("scene.empty_bin");
    const Pen pen{Font::SansBold, fontSize(), test.fits ? theme_.good : theme_.muted};
    const std::string verdict = text_[test.fits ? "scene.yes" : "scene.no"];
    if (canvas_.widthOf(verdict, pen) + 1.4F * fontSize() > room) {
      canvas_.write(at, verdict, pen, room);
      return;
    }
    const Rect word = canvas_.write(at + Point{fontSize() / 2, 0}, verdict, pen, room - fontSize());
    canvas_.sign(test.fits ? Sign::Tick : Sign::Cross, {word.left - fontSize() * 0.65F, at.y},
                 fontSize() * 0.65F, pen.color);
  }

  float lowestPill() const { return std::max(lowestKey * unit_, 1.3F * canvas_.leastText); }

  // As pills if they all fit, and otherwise as one bar.
  void drawKeys(std::uint32_t bin, const Rect& space) {
    std::vector<CountedKey> keys;
    std::ranges::copy_if(keys_, std::back_inserter(keys),
                         [&](const CountedKey& each) { return binOf(each.key) == bin; });
    const auto rows = howManyFit(space.height, lowestPill(), 1);
    const std::size_t abreast = keys.size() > rows && bin < binsWithRange ? 2 : 1;
    if (keys.empty() || keys.size() > rows * abreast) return drawBar(bin, space);
    const std::size_t levels = std::max<std::size_t>((keys.size() + abreast - 1) / abreast,
                                                     std::min<std::size_t>(rows, 2));
    const Point size{
        std::min(space.width / convert<float>(abreast), (bin == otherKeys ? 120 : 70) * unit_),
        std::min(space.height / convert<float>(levels), highestKey * unit_)};
    const auto tooLong = [&](const CountedKey& each) {
      return canvas_.widthOf(literal(canvas_.trace, each.key), {Font::Mono, 0}) >
             size.x - 6 * unit_;
    };
    if (canvas_.leastText > 0 && std::ranges::any_of(keys, tooLong)) return drawBar(bin, space);
    for (std::size_t index = 0; index < keys.size(); ++index) {
      const std::size_t level = index / abreast;
      const Point offset{
          (convert<float>(index % abreast) - convert<float>(abreast - 1) / 2) * size.x,
          -(convert<float>(level) + 0.5F) * size.y};
      drawKey(keys[index],
              around(within(space, 0.5F, 1) + offset, size.x - 2 * unit_, size.y - 3 * unit_));
    }
  }

  void drawKey(const CountedKey& counted, const Rect& rect) {
    Sprite& sprite = canvas_.begin(pane_.id("counted", counted.key.kind(), counted.key.bits()),
                                   Layer::Board, rect);
    const Rect source =
        counted.place ? pane_.rectOf(*counted.place) : waitingSpot(canvas_, pane_, rect.width);
    sprite.origin = around(source.centre(), rect.width, rect.height);
    const Color color = counted.place ? theme_.accent : theme_.active;
    canvas_.pill(rect, color, canvas_.tint(color));
    canvas_.write(rect.centre(), literal(canvas_.trace, counted.key),
                  {Font::Mono, rect.height * 0.64F, theme_.text}, rect.width - 4 * unit_);
  }

  void drawBar(std::uint32_t bin, const Rect& space) {
    if (keysIn(bin) == 0) return;
    std::uint32_t most = keysIn(otherKeys);
    for (const std::uint32_t keys : census_.bins) most = std::max(most, keys);
    const float height =
        mix(lowestPill(), space.height, convert<float>(keysIn(bin)) / convert<float>(most));
    const Rect rect = around(within(space, 0.5F, 1) - Point{0, height / 2 + unit_},
                             std::min(space.width, 80 * unit_), height - unit_);
    canvas_.begin(pane_.id("counted bin", bin), Layer::Board, rect).origin =
        around(within(rect, 0.5F, 1), rect.width, 1);
    canvas_.add(Box{
        rect, 6 * unit_, canvas_.tint(theme_.accent), {theme_.accent, stroke_width::pill * unit_}});
    const Pen pen{Font::Sans, text_size::body * unit_, theme_.text};
    const float room = rect.width - 4 * unit_;
    const std::string count = grouped(keysIn(bin));
    canvas_.write(
        rect.centre(),
        canvas_.fitting({keysIn(bin) < 1000 ? text_.counted("scene.bin_keys", keysIn(bin)) : count,
                         "×" + count},
                        pen, room),
        pen, room);
  }

  void drawDecision() {
    const Point at{area_.left, rowY(4) + 0.22F * row_};
    const std::string array = census_.arrayCounted
                                  ? text_.counted("scene.keys", decision_->arrayKeys)
                                  : text_["scene.uncounted"];
    std::string hash = text_.counted("scene.keys", decision_->hashKeys);
    if (decision_->spare > 0) hash += text_.counted("scene.spare", decision_->spare);
    canvas_.heading(spriteId("array decision"), Layer::Board, at,
                    text_.counted("scene.array_gets", decision_->arraySize), array,
                    area_.width / 2 - 8 * unit_);
    canvas_.heading(spriteId("hash decision"), Layer::Board, at + Point{area_.width / 2, 0},
                    text_.counted("scene.hash_gets", decision_->nodeCount), hash, area_.width / 2);
  }

  Canvas& canvas_;
  const Theme& theme_;
  const Text& text_;
  float unit_;
  const Pane& pane_;
  const event::Census& census_;
  const Series<event::TestSize>& tests_;
  const event::Decide* decision_;
  Rules rules_;
  std::vector<CountedKey> keys_;
  Rect area_;
  float row_;
  float floor_;  // the line that the keys land on
};

}  // namespace

void drawCensus(Canvas& canvas, const Pane& pane, const Rect& area) {
  const event::Census& census = pane.activity->census;
  const std::string note = canvas.text.counted(
      census.arrayCounted ? "scene.counted" : "scene.counted_in_hash", census.total);
  const Rect body =
      boardHeading(canvas, spriteId("census"), area, canvas.text["scene.census"], note);
  canvas.current().entrance = Entrance::Late;
  CensusBoard{canvas, pane, body}.draw();
}

}  // namespace moonscope::scene
