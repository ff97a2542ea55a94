// Strings: the step's string with its hash byte by byte, above some buckets of the string table.
#include "app/scene/topics/topic.h"
#include "core/explain/narration/topics/topic_facts.h"
#include "core/model/hash.h"
#include "core/text/literal.h"

namespace moonscope::scene {
namespace {

// Lengths are in units.
constexpr float stageArrow = 12;
constexpr float stagesHeight = 54;
constexpr float bucketHeadWidth = 62;
constexpr float leastBucketPitch = 26;
constexpr float mostBucketPitch = 48;
constexpr float longStringPitch = 72;
constexpr float chainArrow = 22;
constexpr float stringPadding = 11;
constexpr float stringTypeSize = 17;

std::string_view bytesOf(const Canvas& canvas, const StringImage& image) {
  return image.string.is(Kind::String) ? canvas.trace.strings[image.string.asString()]
                                       : std::string_view{};
}

std::string hexOf(std::uint32_t hash) { return fmt::format("{:08x}", hash); }

struct HashStage {
  std::string input;
  std::string hash;  // none where the input counts the bytes that are left out
};

const std::string& hashStartName(const Canvas& canvas) {
  return canvas
      .text[canvas.release.rules.seedsStrings ? "scene.seed_and_length" : "scene.length_only"];
}

// The start, and the hash after each byte that counts. Of too many, the middle ones are left out.
std::vector<HashStage> hashStagesOf(const Canvas& canvas, const StringImage& image,
                                    std::size_t most) {
  const Rules& rules = canvas.release.rules;
  const std::string_view bytes = bytesOf(canvas, image);
  const std::size_t stride = stringHashStride(rules, bytes.size());
  const std::size_t counted = bytes.size() / stride;
  const std::size_t worked = counted < most ? counted : most - 3;
  std::uint32_t hash = stringHashStart(rules, bytes.size(), canvas.trace.info.seed);
  std::vector<HashStage> stages{{hashStartName(canvas), hexOf(hash)}};
  const auto byteAt = [&](std::size_t turn) { return bytes[bytes.size() - 1 - turn * stride]; };
  for (std::size_t turn = 0; turn < worked; ++turn) {
    hash = stringHashStep(hash, byteAt(turn));
    stages.push_back({byteText(byteAt(turn)), hexOf(hash)});
  }
  if (worked < counted) {
    stages.push_back({canvas.text.counted("scene.more_cells", counted - worked - 1), {}});
    stages.push_back({byteText(byteAt(counted - 1)), hexOf(image.hash)});
  }
  return stages;
}

void drawHashStages(Canvas& canvas, const StringImage& image, Rect area) {
  const Theme& theme = canvas.theme;
  const float spacing = canvas.spacing;
  const float arrow = stageArrow * spacing;
  const float padding = 4 * spacing;
  const Pen wordPen{Font::Sans, 13 * spacing, theme.muted};
  const Pen bytePen{Font::MonoBold, stringTypeSize * spacing, theme.string};
  Pen hashPen{Font::Mono, 14 * spacing, theme.text};
  const float hashWidth = canvas.widthOf(hexOf(0), hashPen) + 2 * padding;
  const float startWidth =
      std::max(canvas.widthOf(hashStartName(canvas), wordPen) + 2 * padding, hashWidth);
  const std::size_t places = howManyFit(area.width - startWidth, hashWidth + arrow, 2);
  const float width = (area.width - startWidth) / convert<float>(places) - arrow;
  const std::vector<HashStage> stages = hashStagesOf(canvas, image, places + 1);
  Rect start;
  for (std::size_t index = 0; index < stages.size(); ++index) {
    const HashStage& stage = stages[index];
    const Rect box = area.cutLeft(index == 0 ? startWidth : width, arrow).inset(0, 3 * spacing);
    const bool last = index + 1 == stages.size();
    if (index == 0) start = box;
    canvas.begin(spriteId("hash stage", image.address, index), Layer::Board, box).origin = start;
    if (index > 0)
      canvas.arrow({within(box, 0, 0.5F) - Point{arrow, 0}, within(box, 0, 0.5F)},
                   {theme.muted, 1.5F * spacing}, 6 * spacing);
    if (stage.hash.empty()) {
      canvas.write(box.centre(), stage.input, wordPen, box.width - padding);
      continue;
    }
    if (last) hashPen.color = theme.active;
    canvas.add(
        Box{box, 7 * spacing, theme.raised, {last ? theme.active : theme.border, 1.5F * spacing}});
    canvas.write(within(box, 0.5F, 0.28F), stage.input, index == 0 ? wordPen : bytePen,
                 box.width - padding);
    canvas.write(within(box, 0.5F, 0.74F), stage.hash, hashPen, box.width - padding);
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
  const CardRow made{text["scene.length_row"], length,
                     text.counted(fmt::format("scene.origin.{}", nameOf(strings.origin)),
                                  bytesOf(canvas, subject).size())};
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

float typeSizeIn(const Canvas& canvas, float height) {
  return std::min(height * 0.62F, stringTypeSize * canvas.unit);
}

float internedWidth(const Canvas& canvas, const StringImage& image, float height) {
  return canvas.widthOf(literal(canvas.trace, image.string),
                        {Font::MonoBold, typeSizeIn(canvas, height)}) +
         2 * stringPadding * canvas.spacing;
}

void drawInterned(Canvas& canvas, const StringImage& image, const Rect& rect,
                  std::optional<Color> mark) {
  const Theme& theme = canvas.theme;
  const bool quiet = image.library && !mark;
  const Stroke outline{mark.value_or(quiet ? faded(theme.border, 0.7F) : theme.accent),
                       (mark ? 2.6F : stroke_width::faint) * canvas.unit};
  canvas.beginWith(spriteId("interned", image.address), Layer::Entry,
                   {rect, rect.height / 2, quiet ? theme.panel : theme.raised, outline});
  canvas.write(rect.centre(), literal(canvas.trace, image.string),
               {quiet ? Font::Mono : Font::MonoBold, typeSizeIn(canvas, rect.height),
                quiet ? theme.muted : theme.string},
               rect.width - stringPadding * canvas.spacing);
}

// A long string is in none.
std::optional<std::uint32_t> bucketOfSubject(const event::Strings& strings) {
  if (strings.subjects.empty() || strings.subjects.front().isLong) return std::nullopt;
  return strings.subjects.front().hash % std::max(strings.bucketCount, 1U);
}

// As much of the chain as has room, with the step's string in it, and counts for the rest.
void drawChain(Canvas& canvas, const event::Strings& strings, const StringBucket& bucket,
               Rect row) {
  const Theme& theme = canvas.theme;
  const std::vector<StringImage>& chain = bucket.chain;
  const float arrow = chainArrow * canvas.spacing;
  const Pen countPen{Font::Mono, text_size::body * canvas.unit, theme.muted};
  const float countPitch = arrow + canvas.widthOf("+000", countPen);
  const auto marked = [&](const StringImage& image) {
    return strings.change != StringChange::Hashed &&
           std::ranges::count(strings.subjects, image.address, &StringImage::address) > 0;
  };
  const float widest = row.width - arrow - countPitch;
  const auto widthOf = [&](std::size_t index) {
    return std::min(internedWidth(canvas, chain[index], row.height),
                    widest - (index > 0 ? countPitch : 0));
  };
  const auto endFrom = [&](std::size_t first) {
    float room = row.width - (first > 0 ? countPitch : 0) + 1;
    for (std::size_t end = first; end < chain.size(); ++end) {
      room -= arrow + widthOf(end);
      if (room < (end + 1 < bucket.length ? countPitch : 0)) return end;
    }
    return chain.size();
  };
  const auto subject = convert<std::size_t>(std::ranges::find_if(chain, marked) - chain.begin());
  std::size_t first = 0;
  while (subject < chain.size() && first < subject && endFrom(first) <= subject) ++first;
  const std::size_t end = endFrom(first);

  std::size_t links = 0;
  const auto linkTo = [&](float width) {
    const Rect gap = row.cutLeft(arrow);
    canvas.begin(spriteId("bucket link", bucket.index, links++), Layer::Link, gap);
    canvas.arrow({within(gap, 0, 0.5F), within(gap, 1, 0.5F)},
                 {bucketOfSubject(strings) == bucket.index ? theme.active : theme.border,
                  1.7F * canvas.unit},
                 8 * canvas.spacing);
    return row.cutLeft(width);
  };
  const auto leaveOut = [&](std::size_t count) {
    if (count == 0) return;
    const Rect rect = linkTo(countPitch - arrow);
    canvas.write(rect.centre(), fmt::format("+{}", count), countPen, rect.width);
  };
  leaveOut(first);
  for (std::size_t index = first; index < end; ++index) {
    const StringImage& image = chain[index];
    drawInterned(canvas, image, linkTo(widthOf(index)),
                 marked(image) ? std::optional{theme.good} : std::nullopt);
    if (marked(image) && strings.change == StringChange::Interned) {
      canvas.current().source = subjectId(image);
      canvas.current().entrance = Entrance::Flight;
    }
  }
  leaveOut(std::max<std::size_t>(bucket.length, end) - end);
}

void drawBucket(Canvas& canvas, const event::Strings& strings, const StringBucket& bucket,
                SpriteId id, Rect row) {
  const Theme& theme = canvas.theme;
  const float unit = canvas.unit;
  const bool lit = bucketOfSubject(strings) == bucket.index;
  const Rect head = row.cutLeft(bucketHeadWidth * unit);
  const Stroke outline{lit ? theme.active : theme.border,
                       (lit ? stroke_width::strong : 1.2F) * unit};
  canvas.beginWith(id, Layer::Socket,
                   {head, 5 * unit, lit ? canvas.tint(theme.active) : theme.raised, outline});
  canvas.write(head.centre(), std::to_string(bucket.index),
               {Font::Mono, typeSizeIn(canvas, head.height), lit ? theme.active : theme.muted},
               head.width - 6 * unit);
  if (lit) canvas.still.scene.focus = head;
  drawChain(canvas, strings, bucket, row);
}

// Which of the recorded buckets a recent step was about. Steps about none leave the view there.
std::size_t latestBucketRow(const Reading<event::Strings>& reading) {
  constexpr int mostStepsBack = 50;
  const std::vector<StringBucket>& buckets = reading.now.buckets;
  std::optional<Step> step = reading.step;
  for (int back = 0; step && back < mostStepsBack; ++back) {
    const auto* strings = std::get_if<event::Strings>(&reading.events.at(*step).event);
    if (const auto index = strings != nullptr ? bucketOfSubject(*strings) : std::nullopt) {
      const auto row = std::ranges::find(buckets, *index, &StringBucket::index);
      return row == buckets.end() ? 0 : convert<std::size_t>(row - buckets.begin());
    }
    step = reading.events.latestStep(Topic::Strings, step->previous());
  }
  return 0;
}

void drawStringTable(Canvas& canvas, const Reading<event::Strings>& reading, const Rect& area) {
  const event::Strings& strings = reading.now;
  const float spacing = canvas.spacing;
  const std::string note =
      canvas.text("scene.string_totals", fmt::arg("strings", grouped(strings.stringCount)),
                  fmt::arg("buckets", grouped(strings.bucketCount)));
  Rect rows =
      boardHeading(canvas, spriteId("string table"), area, canvas.text["scene.string_table"], note);
  const std::size_t count = strings.buckets.size();
  const std::size_t shown = std::min(count, howManyFit(rows.height, leastBucketPitch * spacing, 0));
  if (shown == 0) return;
  const std::size_t first = shown < count ? pageStart(latestBucketRow(reading), shown, count) : 0;
  const float pitch = std::min(rows.height / convert<float>(shown), mostBucketPitch * spacing);
  for (std::size_t row = 0; row < shown; ++row) {
    drawBucket(canvas, strings, strings.buckets[first + row], spriteId("bucket", row),
               rows.cutTop(pitch).inset(0, pitch * 0.07F));
  }
}

// Each is an object by itself, which no bucket leads to.
void drawLongStrings(Canvas& canvas, std::span<const StringImage> images, const Rect& area) {
  const Theme& theme = canvas.theme;
  const float spacing = canvas.spacing;
  if (images.front().address == images.back().address) images = images.first(1);
  Rect rows = boardHeading(canvas, spriteId("long strings"), area,
                           canvas.text["scene.outside_string_table"], {});
  const float pitch = std::min(rows.height / 2, longStringPitch * spacing);
  for (const StringImage& image : images) {
    const Rect box = rows.cutTop(pitch).inset(0, pitch * 0.07F);
    canvas.beginWith(
        spriteId("long string", image.address), Layer::Entry,
        {box, cellRadius * spacing, theme.raised, {theme.accent, stroke_width::cell * spacing}});
    Rect line = box.inset(stringPadding * spacing, 0);
    const Pen pen{Font::Mono, typeSizeIn(canvas, box.height), theme.muted, Align::Left};
    const Rect address = canvas.write(within(line, 0, 0.5F), fmt::format("0x{:x}", image.address),
                                      pen, line.width / 2);
    line.cutLeft(address.width, 2 * stringPadding * spacing);
    canvas.writeValue(within(line, 0, 0.5F), image.string, pen, line.width);
  }
}

}  // namespace

Caption drawTopic(Canvas& canvas, const Reading<event::Strings>& reading) {
  const event::Strings& strings = reading.now;
  const float spacing = canvas.spacing;
  Rect area = reading.area;
  Rect working =
      area.cutTop(keptWithin(area.height * 0.32F, 136 * spacing, 170 * spacing), 4 * spacing);
  const bool hashing = !strings.subjects.empty() && (strings.change == StringChange::Hashed ||
                                                     strings.change == StringChange::HashedLong);
  if (hashing)
    drawHashStages(canvas, strings.subjects.front(), working.cutBottom(stagesHeight * spacing));
  drawCard(canvas, stringCard(canvas, strings), working);
  if (hashing) {
    const StringImage& subject = strings.subjects.front();
    const float height = 27 * spacing;
    const float width = std::min(internedWidth(canvas, subject, height), working.width * 0.42F);
    drawInterned(canvas, subject, {working.right() - width, working.top, width, height},
                 canvas.theme.active);
    canvas.current().id = subjectId(subject);
  }
  if (!strings.subjects.empty() && std::ranges::all_of(strings.subjects, &StringImage::isLong)) {
    drawLongStrings(canvas, strings.subjects, area);
  } else {
    drawStringTable(canvas, reading, area);
  }
  const bool seeded = canvas.release.rules.seedsStrings;
  return {seeded ? canvas.text("scene.seed", fmt::arg("seed", canvas.trace.info.seed)) : "",
          hashing || strings.subjects.size() != 1
              ? ""
              : literal(canvas.trace, strings.subjects.front().string)};
}

}  // namespace moonscope::scene
