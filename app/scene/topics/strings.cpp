// Strings: the step's string with its hash byte by byte, above eight buckets of the string table.
#include "app/scene/topics/topic.h"
#include "core/explain/narration/topics/topic_facts.h"
#include "core/model/hash.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

// Lengths are in units.
constexpr float leastStagePitch = 88;
constexpr float stageArrow = 12;
constexpr float stagesHeight = 54;
constexpr float bucketHeadWidth = 62;
constexpr float mostBucketPitch = 48;
constexpr float leastChainPitch = 140;
constexpr float chainArrow = 22;
constexpr float stringTypeSize = 17;

std::string_view bytesOf(const Canvas& canvas, const StringImage& image) {
  return image.string.is(Kind::String) ? canvas.trace.strings[image.string.asString()]
                                       : std::string_view{};
}

std::string hexOf(std::uint32_t hash) { return fmt::format("{:08x}", hash); }

struct HashStage {
  std::string input;
  std::string hash;
};

// The start, and the hash after each byte that counts. Of too many, the middle ones are left out.
std::vector<HashStage> hashStagesOf(const Canvas& canvas, const StringImage& image,
                                    std::size_t most) {
  const Rules& rules = canvas.release.rules;
  const std::string_view bytes = bytesOf(canvas, image);
  const std::size_t stride = stringHashStride(rules, bytes.size());
  const std::size_t counted = bytes.size() / stride;
  const std::size_t worked = counted < most ? counted : most - 3;
  std::uint32_t hash = stringHashStart(rules, bytes.size(), canvas.trace.info.seed);
  std::vector<HashStage> stages{
      {canvas.text[rules.seedsStrings ? "scene.seed_and_length" : "scene.length_only"],
       hexOf(hash)}};
  const auto byteAt = [&](std::size_t turn) { return bytes[bytes.size() - 1 - turn * stride]; };
  for (std::size_t turn = 0; turn < worked; ++turn) {
    hash = stringHashStep(hash, byteAt(turn));
    stages.push_back({byteText(byteAt(turn)), hexOf(hash)});
  }
  if (worked < counted)
    stages.insert(stages.end(), {{"…", {}}, {byteText(byteAt(counted - 1)), hexOf(image.hash)}});
  return stages;
}

void drawHashStages(Canvas& canvas, const StringImage& image, const Rect& area) {
  const float unit = canvas.unit;
  const auto most = howManyFit(area.width, leastStagePitch * unit, 4);
  const std::vector<HashStage> stages = hashStagesOf(canvas, image, most);
  const float pitch = area.width / convert<float>(most);
  Rect previous;
  for (std::size_t index = 0; index < stages.size(); ++index) {
    const Rect box{area.left + pitch * convert<float>(index), area.top + 3 * unit,
                   pitch - stageArrow * unit, area.height - 6 * unit};
    const bool last = index + 1 == stages.size();
    Sprite& sprite = canvas.begin(spriteId("hash stage", image.address, index), Layer::Board, box);
    if (index == 0) previous = box;
    sprite.origin = previous;
    if (index > 0)
      canvas.arrow({within(box, 0, 0.5F) - Point{stageArrow * unit, 0}, within(box, 0, 0.5F)},
                   {canvas.theme.muted, 1.5F * unit}, 6 * unit);
    const Stroke outline{last ? canvas.theme.active : canvas.theme.border, 1.5F * unit};
    if (!stages[index].hash.empty()) canvas.add(Box{box, 7 * unit, canvas.theme.raised, outline});
    canvas.write(within(box, 0.5F, 0.3F), stages[index].input,
                 {index == 0 ? Font::Sans : Font::MonoBold, (index == 0 ? 13 : 17) * unit,
                  index == 0 ? canvas.theme.muted : canvas.theme.string},
                 box.width - 6 * unit);
    canvas.write(within(box, 0.5F, 0.73F), stages[index].hash,
                 {Font::Mono, 14 * unit, last ? canvas.theme.active : canvas.theme.text},
                 box.width - 6 * unit);
  }
}

CardRow bucketRow(const Canvas& canvas, const event::Strings& strings, const StringImage& subject) {
  return {canvas.text["scene.bucket"],
          fmt::format("0x{} % {} = {}", hexOf(subject.hash), strings.bucketCount,
                      subject.hash % std::max(strings.bucketCount, 1U)),
          {},
          canvas.theme.active};
}

CardRow extraRow(const Canvas& canvas, const StringImage& subject) {
  std::string_view key = subject.extra > 0 ? "scene.reserved_word" : "scene.not_reserved";
  if (subject.isLong) key = subject.extra > 0 ? "scene.is_hashed" : "scene.not_hashed";
  return {std::string{canvas.release.structs.shortString.first(FieldKind::Extra).name},
          std::to_string(subject.extra), canvas.text[key]};
}

std::vector<CardRow> comparisonRows(const Canvas& canvas, const StringImage& left,
                                    const StringImage& right) {
  const auto row = [&](std::string_view labelKey, const StringImage& image) {
    return CardRow{canvas.text[labelKey], fmt::format("0x{:x}", image.address),
                   literal(canvas.trace, image.string)};
  };
  const bool byBytes = comparesContents(canvas.trace.info.version, left, right);
  return {row("scene.left_side", left),
          row("scene.right_side", right),
          {"==", left.string == right.string ? "true" : "false",
           canvas.text[byBytes ? "scene.by_bytes" : "scene.by_address"], canvas.theme.active}};
}

std::vector<CardRow> rowsAbout(const Canvas& canvas, const event::Strings& strings,
                               const StringImage& subject) {
  const Text& text = canvas.text;
  const std::string length = std::to_string(bytesOf(canvas, subject).size());
  const CardRow made{text["scene.length_row"], length, wordFor(canvas, "origin", strings.origin)};
  const CardRow hashed{.label = text["scene.bytes_row"],
                       .hashed = subject.string.is(Kind::String)
                                     ? std::optional{subject.string.asString()}
                                     : std::nullopt};
  switch (strings.change) {
    case StringChange::Hashed:
      return {hashed, bucketRow(canvas, strings, subject)};
    case StringChange::HashedLong:
      return {hashed, extraRow(canvas, subject)};
    case StringChange::Found:
      return {{text["scene.hash"], hexOf(subject.hash), text["scene.is_equal"]},
              {text["scene.length_row"], length, text["scene.is_equal"]},
              {text["scene.bytes_row"], literal(canvas.trace, subject.string),
               text["scene.is_reused"], canvas.theme.good},
              extraRow(canvas, subject)};
    case StringChange::MadeLong:
      return {made,
              {text["scene.address"], fmt::format("0x{:x}", subject.address),
               text["scene.in_no_bucket"]},
              {text["scene.hash"], hexOf(subject.hash),
               subject.extra == 0 ? text["scene.only_seed"] : ""},
              extraRow(canvas, subject)};
    case StringChange::Compared:
      return comparisonRows(canvas, subject, strings.subjects.back());
    default:
      return {made,
              {text["scene.address"], fmt::format("0x{:x}", subject.address)},
              bucketRow(canvas, strings, subject),
              extraRow(canvas, subject)};
  }
}

Card stringCard(const Canvas& canvas, const event::Strings& strings) {
  const Text& text = canvas.text;
  Card card{wordFor(canvas, "string", strings.change)};
  if (strings.change == StringChange::Resized) {
    card.rows = {changeRow(canvas, "scene.buckets_row", strings.amount, strings.bucketCount),
                 {text["scene.strings_row"], grouped(strings.stringCount)}};
  } else if (strings.change == StringChange::Swept) {
    card.rows = {changeRow(canvas, "scene.strings_row",
                           std::uint64_t{strings.stringCount} + strings.amount,
                           strings.stringCount)};
  } else if (!strings.subjects.empty()) {
    card.rows = rowsAbout(canvas, strings, strings.subjects.front());
    if (strings.change == StringChange::MadeLong && isExternal(canvas.trace, strings.subjects[0]))
      card.title = text["scene.external_string"];
  }
  return card;
}

SpriteId subjectId(const StringImage& image) { return spriteId("string in hand", image.address); }

void drawInterned(Canvas& canvas, const StringImage& image, const Rect& rect,
                  std::optional<Color> mark) {
  const Theme& theme = canvas.theme;
  const bool quiet = image.library && !mark;
  const Stroke outline{mark.value_or(quiet ? faded(theme.border, 0.7F) : theme.accent),
                       (mark ? 2.6F : stroke_width::faint) * canvas.unit};
  canvas.beginWith(spriteId("interned", image.address), Layer::Entry,
                   {rect, rect.height / 2, quiet ? theme.panel : theme.raised, outline});
  canvas.write(rect.centre(), literal(canvas.trace, image.string),
               {quiet ? Font::Mono : Font::MonoBold,
                std::min(rect.height * 0.58F, stringTypeSize * canvas.unit),
                quiet ? theme.muted : theme.string},
               rect.width - 14 * canvas.unit);
}

void drawBucket(Canvas& canvas, const event::Strings& strings, const StringBucket& bucket,
                const Rect& row) {
  const Theme& theme = canvas.theme;
  const float unit = canvas.unit;
  const StringImage* subject = strings.subjects.empty() || strings.subjects.front().isLong
                                   ? nullptr
                                   : &strings.subjects.front();
  const bool lit =
      subject != nullptr && subject->hash % std::max(strings.bucketCount, 1U) == bucket.index;
  const Rect head{row.left, row.top + 2 * unit, bucketHeadWidth * unit, row.height - 4 * unit};
  const Stroke outline{lit ? theme.active : theme.border,
                       (lit ? stroke_width::strong : 1.2F) * unit};
  canvas.beginWith(spriteId("bucket", bucket.index % 8), Layer::Socket,
                   {head, 5 * unit, lit ? canvas.tint(theme.active) : theme.raised, outline});
  canvas.write(
      head.centre(), std::to_string(bucket.index),
      {Font::Mono, std::min(head.height * 0.6F, 16 * unit), lit ? theme.active : theme.muted},
      head.width - 6 * unit);
  if (lit) canvas.still.scene.focus = head;

  const auto places = howManyFit(row.width - head.width, leastChainPitch * unit, 2);
  const float pitch = (row.width - head.width) / convert<float>(places);
  const std::size_t shown =
      std::min(bucket.chain.size(), bucket.length > places ? places - 1 : places);
  for (std::size_t index = 0; index < shown + (bucket.length > shown ? 1 : 0); ++index) {
    const Rect rect{head.right() + pitch * convert<float>(index) + chainArrow * unit,
                    head.top + unit, pitch - chainArrow * unit, head.height - 2 * unit};
    canvas.begin(spriteId("bucket link", bucket.index, index), Layer::Link, rect);
    canvas.arrow({within(rect, 0, 0.5F) - Point{chainArrow * unit, 0}, within(rect, 0, 0.5F)},
                 {lit ? theme.active : theme.border, 1.7F * unit}, 8 * unit);
    if (index == shown) {
      canvas.write(rect.centre(), fmt::format("+{}", bucket.length - shown),
                   {Font::Mono, text_size::body * unit, theme.muted}, rect.width);
      break;
    }
    const StringImage& image = bucket.chain[index];
    const bool marked =
        strings.change != StringChange::Hashed &&
        std::ranges::count(strings.subjects, image.address, &StringImage::address) > 0;
    drawInterned(canvas, image, rect, marked ? std::optional{theme.good} : std::nullopt);
    if (marked && strings.change == StringChange::Interned) {
      canvas.current().source = subjectId(image);
      canvas.current().entrance = Entrance::Flight;
    }
  }
}

}  // namespace

Caption drawTopic(Canvas& canvas, const Reading<event::Strings>& reading) {
  const event::Strings& strings = reading.now;
  const float unit = canvas.unit;
  Rect area = reading.area;
  Rect working = area.cutTop(keptWithin(area.height * 0.32F, 140 * unit, 170 * unit));
  const bool hashing = !strings.subjects.empty() && (strings.change == StringChange::Hashed ||
                                                     strings.change == StringChange::HashedLong);
  if (hashing)
    drawHashStages(canvas, strings.subjects.front(), working.cutBottom(stagesHeight * unit));
  drawCard(canvas, stringCard(canvas, strings), working);
  if (hashing) {
    const float wanted = canvas.widthOf(literal(canvas.trace, strings.subjects.front().string),
                                        {Font::MonoBold, stringTypeSize * unit}) +
                         30 * unit;
    const float width = std::min(wanted, working.width * 0.4F);
    const Rect rect{working.right() - width, working.top - 2 * unit, width, 28 * unit};
    drawInterned(canvas, strings.subjects.front(), rect, canvas.theme.active);
    canvas.current().id = subjectId(strings.subjects.front());
  }

  area.cutTop(8 * unit);
  const std::string note =
      canvas.text("scene.string_totals", fmt::arg("strings", grouped(strings.stringCount)),
                  fmt::arg("buckets", grouped(strings.bucketCount)));
  Rect rows =
      boardHeading(canvas, spriteId("string table"), area, canvas.text["scene.string_table"], note);
  const float pitch =
      std::min(rows.height / convert<float>(std::max(strings.buckets.size(), std::size_t{1})),
               mostBucketPitch * unit);
  for (const StringBucket& bucket : strings.buckets)
    drawBucket(canvas, strings, bucket, rows.cutTop(pitch));
  const bool seeded = canvas.release.rules.seedsStrings;
  return {seeded ? canvas.text("scene.seed", fmt::arg("seed", canvas.trace.info.seed)) : "",
          hashing || strings.subjects.size() != 1
              ? ""
              : literal(canvas.trace, strings.subjects.front().string)};
}

}  // namespace moonscope::scene
