#include <map>
#include <memory>

#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/data/cells.hpp"
#include "core/data/exam_builder.hpp"
#include "core/data/times.hpp"

#include "pg/bridge/memory_limit.hpp"
#include "pg/bridge/scopes.hpp"
#include "pg/source/cell_readers.hpp"
#include "pg/source/source_reader.hpp"

namespace forensics::pg {
namespace {

using Kind = MeasureReader::Kind;

// A column of the query, with the reader for its values. It is false if the exam has no such column.
template <typename Reader>
struct Field {
  int index = -1;
  std::shared_ptr<Reader> reader;

  explicit operator bool() const { return index >= 0; }
  [[gnu::always_inline]] auto operator()(const Row& row) const { return (*reader)(row.datum(index)); }
};

template <typename Reader, typename... Arguments>
Field<Reader> field(const Column& column, const Arguments&... arguments) {
  if (!column) return {};
  return {column.index, std::make_shared<Reader>(column, arguments...)};
}

// The columns of a wide table that play one part share a reader for each type.
template <typename Reader>
class SharedReaders {
 public:
  template <typename... Arguments>
  Field<Reader> operator()(const Column& column, const Arguments&... arguments) {
    std::shared_ptr<Reader>& reader = by_type_[column.type];
    if (!reader) reader = field<Reader>(column, arguments...).reader;
    return {column.index, reader};
  }

 private:
  std::map<Oid, std::shared_ptr<Reader>> by_type_;
};

using LabelField = Field<Memo<std::uint32_t>>;

LabelField label_field(const Column& column, Labels& labels) {
  return field<Memo<std::uint32_t>>(column, kAbsent,
                                    [&labels](std::string_view text) { return labels.number(text); });
}

std::optional<bool> reference_meaning(std::string_view text) {
  const std::optional<bool> truth = parse_truth(text);
  if (truth || is_blank(text)) return truth;
  throw Error(ErrorKind::kBadData, "reference must be true, false or null",
              concat("One value is ", quote(text), "."),
              "Register a view with a boolean column, such as form = 'pilot'.");
}

class SittingFields {
 public:
  SittingFields(const SourceTable& source, SittingIndex& sittings)
      : sittings_(sittings),
        examinee_(label_field(source.examinee, sittings.examinees())),
        attempt_(label_field(source.attempt, sittings.attempts())),
        reference_(field<Memo<std::optional<bool>>>(source.reference, std::nullopt, &reference_meaning)),
        taken_at_(field<MeasureReader>(source.taken_at, "taken_at", Kind::kDate, '.')) {
    for (std::size_t k = 0; k < source.groups.size(); ++k) {
      groups_.push_back(label_field(source.groups[k], sittings.group(k)));
    }
  }

  // Returns the row's sitting, or kAbsent.
  std::uint32_t read(const Row& row) const {
    const std::uint32_t examinee = examinee_(row);
    if (examinee == kAbsent) return kAbsent;
    const std::uint32_t sitting = sittings_.sitting(examinee, attempt_ ? attempt_(row) : kAbsent);
    if (reference_) {
      if (const std::optional<bool> is_reference = reference_(row))
        sittings_.set_reference(sitting, *is_reference);
    }
    if (taken_at_) sittings_.set_taken_at(sitting, taken_at_(row));
    for (std::size_t k = 0; k < groups_.size(); ++k) sittings_.set_group(sitting, k, groups_[k](row));
    return sitting;
  }

 private:
  SittingIndex& sittings_;
  LabelField examinee_;
  LabelField attempt_;
  Field<Memo<std::optional<bool>>> reference_;
  Field<MeasureReader> taken_at_;
  std::vector<LabelField> groups_;
};

struct ResponseFields {
  std::uint32_t wide_item = kAbsent;
  LabelField item;
  Field<Memo<Mark>> score;
  Field<Memo<Option>> choice;
  Field<MeasureReader> rt, position, visit;

  RawResponse read(const Row& row, std::uint32_t sitting, const Layout& layout) const {
    RawResponse response;
    response.sitting = sitting;
    response.item = item ? item(row) : wide_item;
    if (score) response.mark = score(row);
    if (choice) response.option = choice(row);
    if (rt) response.seconds = to_seconds(rt(row), layout);
    if (position) response.position = position(row);
    if (visit) response.visit = visit(row);
    return response;
  }
};

std::vector<ResponseFields> response_fields(const SourceTable& source, const Layout& layout,
                                            Scoring& scoring) {
  // Free responses may all differ.
  constexpr std::size_t kMostChoicesRemembered = 100'000;
  SharedReaders<Memo<Mark>> scores;
  SharedReaders<Memo<Option>> choices;
  SharedReaders<MeasureReader> times;
  SharedReaders<MeasureReader> positions;
  std::vector<ResponseFields> fields;
  for (const ResponseColumns& columns : source.responses) {
    const char score_mark = columns.score.category == TYPCATEGORY_STRING ? layout.decimal_mark : '.';
    fields.push_back({
        scoring.item(columns.item_name),
        field<Memo<std::uint32_t>>(columns.item, kAbsent,
                                   [&](std::string_view text) { return scoring.item(text); }),
        scores(columns.score, kOmitted,
               [&, score_mark](std::string_view text) { return scoring.mark(text, score_mark); }),
        choices(
            columns.choice, Option{}, [&](std::string_view text) { return scoring.option(text); },
            kMostChoicesRemembered),
        times(columns.rt, "rt", Kind::kDuration, layout.decimal_mark),
        positions(columns.position, "item_position", Kind::kNumber, layout.decimal_mark),
        field<MeasureReader>(columns.visit, "visit", Kind::kNumberOrDate, layout.decimal_mark),
    });
  }
  return fields;
}

// Returns the number of rows.
std::int64_t scan(const SourceTable& source, const Layout& layout, const std::string& sql,
                  const std::vector<Parameter>& parameters, ExamBuilder& builder) {
  const SittingFields sitting_fields(source, builder.sittings());
  const std::vector<ResponseFields> responses = response_fields(source, layout, builder.scoring());
  std::int64_t row_count = 0;
  std::size_t response_count = 0;
  query(sql, parameters, [&](const Row& row) {
    if (++row_count % 1024 == 0) {
      check_room_for_responses(response_count);
      poll_interrupt();
    }
    const std::uint32_t sitting = sitting_fields.read(row);
    for (const ResponseFields& fields : responses) {
      const RawResponse response = fields.read(row, sitting, layout);
      // A wide table has cells for the items that a sitting never saw.
      if (!fields.item && response.is_empty()) continue;
      builder.add(response);
      ++response_count;
    }
  });
  for (const ResponseFields& fields : responses) {
    if (fields.rt && fields.rt.reader->saw_duration()) builder.note_durations();
  }
  return row_count;
}

}  // namespace

void use_settings_of(const SourceNames& names) {
  set_for_this_call("TimeZone", names.time_zone);
  set_for_this_call("DateStyle", names.date_style);
  // Ids and scores are read from their text.
  set_for_this_call("extra_float_digits", "1");
}

LoadedExam read_source(const SourceNames& names, const Layout& layout) {
  use_settings_of(names);
  const SourceTable source = resolve_source(names);
  return read_rows(source, layout, source.query());
}

LoadedExam read_rows(const SourceTable& source, const Layout& layout, const std::string& sql,
                     const std::vector<Parameter>& parameters) {
  // Room that goes unused is never touched, so an estimate can be generous; a wild one is capped.
  const double expected = source.estimated_rows * 1.05 * source.responses.size();
  ExamBuilder builder(layout, static_cast<std::size_t>(std::min(expected, 2e8)));
  const std::int64_t row_count = scan(source, layout, sql, parameters, builder);
  LoadedExam loaded = std::move(builder).finish();
  loaded.row_count = row_count;
  return loaded;
}

}  // namespace forensics::pg
