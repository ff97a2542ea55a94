// The length search on a number line: its probes in order, its bounds, and every valid border.
#include <fmt/ranges.h>

#include <map>
#include <span>

#include "app/scene/board/board.h"
#include "core/explain/narration/borders.h"

namespace moonscope::scene {
namespace {

constexpr std::uint32_t mostPlacesSurveyed = 1024;
constexpr float numberLineHeight = 88;
constexpr float narrowestIndex = 27;
constexpr float widestIndex = 74;

using Borders = std::vector<std::int64_t>;

class NumberLine {
 public:
  NumberLine(Canvas& canvas, const Pane& pane, Borders borders, const Rect& area)
      : canvas_(canvas),
        theme_(canvas.theme),
        pane_(pane),
        probes_(pane.activity->probes),
        result_(pane.stepAs<event::Border>()),
        borders_(std::move(borders)),
        area_(area),
        unit_(std::min(area.height / numberLineHeight, 1.2F * canvas.unit)) {
    chooseIndices();
  }

  void draw() {
    if (probes_.done > 0 && result_ == nullptr) drawBounds(probes_.all[probes_.done - 1]);
    for (std::size_t column = 0; column < indices_.size(); ++column) drawIndex(column);
    drawProbes();
    for (const std::int64_t border : borders_) {
      if (result_ == nullptr || border != result_->length) drawBorder(border);
    }
    if (result_ != nullptr) drawBorder(result_->length);
  }

 private:
  // Every index if there is room. Otherwise those that matter, the latest probes before all.
  void chooseIndices() {
    std::int64_t last =
        std::max<std::int64_t>(pane_.state.array.size(), borders_.empty() ? 0 : borders_.back());
    for (const event::LengthProbe& probe : probes_.all) last = std::max(last, probe.index - 1);
    const auto most = convert<std::int64_t>(area_.width / (narrowestIndex * canvas_.unit));
    std::size_t room = howManyFit(
        area_.width,
        std::max((last < 1000 ? 40 : 62) * canvas_.unit,
                 canvas_.widthOf(std::to_string(last + 1), {Font::Mono, 0}) + 17 * canvas_.unit),
        4);
    const auto want = [&](std::int64_t index) {
      const auto at = std::lower_bound(indices_.begin(), indices_.end(), index);
      if (indices_.size() < room && (at == indices_.end() || *at != index))
        indices_.insert(at, index);
    };
    if (last < most - 1) {
      room = convert<std::size_t>(most);
      for (std::int64_t index = 0; index <= last + 1; ++index) want(index);
    }
    if (result_ != nullptr) want(result_->length);
    if (probes_.done > 0) {
      want(probes_.all[probes_.done - 1].low);
      want(probes_.all[probes_.done - 1].high);
    }
    for (std::size_t turn = probes_.done; turn-- > 0;) want(probes_.all[turn].index);
    for (const event::LengthProbe& probe : probes_.all) want(probe.index);
    want(0);
    want(pane_.state.array.size());
    for (const std::int64_t border : borders_) want(border);
    pitch_ = std::min(area_.width / convert<float>(indices_.size()), widestIndex * unit_);
    sparse_ = last >= most - 1;
  }

  std::optional<Rect> boxOf(std::int64_t index) const {
    const auto at = std::lower_bound(indices_.begin(), indices_.end(), index);
    if (at == indices_.end() || *at != index) return std::nullopt;
    const float gap = sparse_ ? 13 * canvas_.unit : std::min(pitch_ * 0.2F, 9 * unit_);
    return Rect{area_.left + pitch_ * convert<float>(at - indices_.begin()), area_.top + 26 * unit_,
                pitch_ - gap, 31 * unit_};
  }

  bool hasValueAt(std::int64_t index) const {
    for (const event::LengthProbe& probe : probes_.all) {
      if (probe.index == index) return probe.present;
    }
    const std::optional<Place> place = placeOfIndex(canvas_.trace, pane_.state, index);
    return place && !pane_.state.valueAt(*place).isNil();
  }

  void drawIndex(std::size_t column) {
    const std::int64_t index = indices_[column];
    const Rect box = *boxOf(index);
    const bool present = index > 0 && hasValueAt(index);
    canvas_.begin(pane_.id("length index", index), Layer::Board, box);
    const Stroke outline{present ? theme_.accent : theme_.border, stroke_width::faint * unit_,
                         present ? 0 : 3 * unit_};
    if (index > 0)
      canvas_.add(Box{box, 5 * unit_, present ? canvas_.tint(theme_.accent) : Color{}, outline});
    canvas_.write(box.centre(), std::to_string(index),
                  {present ? Font::MonoBold : Font::Mono, text_size::key * unit_,
                   present ? theme_.text : theme_.muted},
                  box.width - 3 * unit_);
    if (column + 1 == indices_.size() || indices_[column + 1] - 1 == index) return;
    const float gap = pitch_ - box.width;
    for (const float along : {0.26F, 0.5F, 0.74F}) {
      canvas_.add(
          Box{around(within(box, 1, 0.5F) + Point{gap * along, 0}, gap * 0.14F, gap * 0.14F), gap,
              theme_.muted});
    }
  }

  // Numbered in order. An index that is probed twice shows both turns.
  void drawProbes() {
    std::map<std::int64_t, std::vector<std::size_t>> turns;
    for (std::size_t turn = 0; turn < probes_.done; ++turn)
      turns[probes_.all[turn].index].push_back(turn + 1);
    for (const auto& [index, its] : turns) {
      const std::optional<Rect> box = boxOf(index);
      if (!box) continue;
      const bool latest = its.back() == probes_.done && pane_.activity->is<event::LengthProbe>();
      const float widest = pitch_ - 2 * unit_;
      const float size = std::min(std::max(21 * unit_, 1.3F * canvas_.leastText), widest);
      const Pen pen{Font::SansBold, size * 0.6F, latest ? theme_.panel : theme_.active};
      const float room = std::max(widest * 0.9F, 1.35F * canvas_.leastText);
      const std::string words = canvas_.fitting(
          {fmt::format("{}", fmt::join(its, ",")), std::to_string(its.back())}, pen, room);
      const float width = std::clamp(canvas_.widthOf(words, pen) + 0.4F * size, size, widest);
      const Rect rect = around(within(*box, 0.5F, 0) - Point{0, 14 * unit_}, width, size);
      canvas_.begin(pane_.id("length probe", pane_.activity->operation.number, index), Layer::Board,
                    rect);
      canvas_.pill(rect, theme_.active, latest ? theme_.active : Color{});
      canvas_.write(rect.centre(), words, pen, room);
    }
  }

  // A border lies between the bounds. Until an absent index is known, the right end is open.
  void drawBounds(const event::LengthProbe& probe) {
    const bool closed = probe.high > probe.low;
    const std::optional<Rect> low = boxOf(probe.low);
    const std::optional<Rect> high = boxOf(closed ? probe.high : indices_.back());
    if (!low || !high) return;
    const Point left = within(*low, 0.5F, 1) + Point{0, 4 * unit_};
    const Point right = within(*high, closed ? 0.5F : 1, 1) + Point{0, 4 * unit_};
    const Point drop{0, 9 * unit_};
    canvas_.begin(pane_.id("length bounds"), Layer::Board, united(around(left), around(right)));
    canvas_.add(Line{{left, left + drop, right + drop, closed ? right : right + drop},
                     {theme_.active, stroke_width::strong * unit_}});
    const std::string words =
        canvas_.text(closed ? "scene.bounds" : "scene.lower_bound", fmt::arg("low", probe.low),
                     fmt::arg("high", probe.high));
    caption(mix(left, right, 0.5F).x, words, {Font::Sans, 14 * unit_, theme_.active});
  }

  void drawBorder(std::int64_t border) {
    const bool chosen = result_ != nullptr && result_->length == border;
    const std::optional<Rect> box = boxOf(border);
    if (!box) return;
    const float offset = sparse_ ? 2.5F * unit_ : (pitch_ - box->width) / 2;
    const Rect post = around(within(*box, 1, 0.5F) + Point{offset, 0},
                             (chosen ? 4.5F : 2.5F) * canvas_.unit, (chosen ? 52 : 39) * unit_);
    canvas_.beginWith(pane_.id("border", border), Layer::Board, {post, unit_, theme_.good});
    if (chosen)
      caption(post.centre().x, fmt::format("# = {}", border),
              {Font::MonoBold, text_size::key * unit_, theme_.good});
  }

  void caption(float x, const std::string& words, const Pen& pen) {
    const float width = std::min(canvas_.widthOf(words, pen), area_.width);
    canvas_.write({around({x, 0}, width).keptIn(area_).centre().x, area_.top + 80 * unit_}, words,
                  pen, width);
  }

  Canvas& canvas_;
  const Theme& theme_;
  const Pane& pane_;
  const Series<event::LengthProbe>& probes_;
  const event::Border* result_;
  Borders borders_;
  Rect area_;
  float unit_;
  std::vector<std::int64_t> indices_;
  float pitch_ = 0;
  bool sparse_ = false;
};

std::string bordersNote(const Text& text, const Borders& borders) {
  constexpr std::size_t mostListed = 6;
  const auto listed = std::span{borders}.first(std::min(borders.size(), mostListed));
  const std::string list =
      fmt::format("{}{}", fmt::join(listed, ", "), borders.size() > mostListed ? ", …" : "");
  return text.counted("scene.borders", borders.size(), fmt::arg("list", list));
}

}  // namespace

void drawLengthSearch(Canvas& canvas, const Pane& pane, const Rect& area) {
  const std::optional<Borders> borders = bordersOf(pane.state, mostPlacesSurveyed);
  std::string note = borders ? bordersNote(canvas.text, *borders) : "";
  if (const auto* probe = pane.stepAs<event::LengthProbe>()) {
    const std::string key = fmt::format("scene.probe.{}", nameOf(probe->reason));
    note += (note.empty() ? "" : " · ") + canvas.text(key, fmt::arg("hint", hintName(canvas)));
  }
  NumberLine{canvas, pane, borders.value_or(Borders{}),
             boardHeading(canvas, spriteId("length"), area, canvas.text["scene.length"], note)}
      .draw();
}

}  // namespace moonscope::scene
