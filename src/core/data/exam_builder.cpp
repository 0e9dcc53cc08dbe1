#include "core/data/exam_builder.hpp"

#include <set>
#include <utility>

#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/common/long_vector.hpp"
#include "core/data/cells.hpp"
#include "core/data/digest.hpp"
#include "core/data/duplicates.hpp"
#include "core/data/tidy_rows.hpp"
#include "core/data/times.hpp"

namespace forensics {

ExamBuilder::ExamBuilder(const Layout& layout, std::size_t expected_rows)
    : layout_(layout),
      sittings_(layout),
      scoring_(layout),
      unit_is_known_(layout.time_unit != TimeUnit::kUndeclared) {
  rows_.sitting.reserve(expected_rows);
  rows_.item.reserve(expected_rows);
  rows_.mark.reserve(expected_rows);
  if (layout.has_time) rows_.seconds.reserve(expected_rows);
  if (layout.has_choice) rows_.choice.reserve(expected_rows);
  if (layout.has_position) rows_.position.reserve(expected_rows);
}

void ExamBuilder::note_durations() {
  if (layout_.time_unit != TimeUnit::kUndeclared && layout_.time_unit != TimeUnit::kSeconds) {
    throw Error(ErrorKind::kInvalidArgument, "rt_unit does not apply to intervals",
                "The rt column holds durations, which have a unit of their own.", "Leave rt_unit out.");
  }
  unit_is_known_ = true;
}

// A row without an answer needs no ids: spreadsheets and outer joins leave such rows.
void ExamBuilder::skip(const RawResponse& response) {
  if (!is_answer(response.mark) && response.option.label == kAbsent) {
    return quality_.note(Flaw::kEmptyRow);
  }
  const char* hint = "Fill in the id, or leave such rows out in a view.";
  if (response.sitting != kAbsent) {
    throw Error(ErrorKind::kBadData, "a response has no item",
                concat("It belongs to ", sittings_.describe(response.sitting), "."), hint);
  }
  throw Error(ErrorKind::kBadData, "a response has no examinee",
              response.item == kAbsent
                  ? "It has no item either."
                  : concat("It is to ", describe_item(scoring_.item_labels().name(response.item)), "."),
              hint);
}

void ExamBuilder::reject(const RawResponse& response) const {
  if (rows_.item.size() == kMostResponses) {
    throw Error(ErrorKind::kLimitExceeded, "too many responses",
                concat("One run can read ", kMostResponses, "."), "Register a view of part of the table.");
  }
  scoring_.reject(response.item, response.mark,
                  sittings_.describe(response.sitting) + ", " +
                      describe_item(scoring_.item_labels().name(response.item)));
}

void ExamBuilder::score_responses(const std::vector<std::uint32_t>& item_rank, Exam& exam) {
  std::vector<float> max_score(item_rank.size());
  for (std::uint32_t item = 0; item < item_rank.size(); ++item)
    max_score[item_rank[item]] = scoring_.max_score(item);

  Responses& responses = exam.responses;
  const std::vector<Mark> marks = std::move(rows_.mark);
  responses.score = long_vector<std::int8_t>(marks.size());
  std::vector<std::array<std::uint32_t, 3>> counts(item_rank.size());  // unanswered, wrong, right
  for (std::size_t r = 0; r < marks.size(); ++r) {
    poll_interrupt(r);
    const std::uint32_t item = responses.item[r];
    const int outcome = (marks[r] != kOmitted) + (scoring_.points(marks[r]) == max_score[item]);
    ++counts[item][outcome];
    responses.score[r] = static_cast<std::int8_t>(kUnanswered + outcome);
  }
  for (std::size_t item = 0; item < counts.size(); ++item) {
    if ((counts[item][1] == 0) == (counts[item][2] == 0)) continue;
    quality_.note(Flaw::kConstantItem, std::nullopt, exam.item_names[item]);
  }

  if (!scoring_.has_partial_credit()) return;
  responses.points = long_vector<float>(marks.size());
  std::ranges::transform(marks, responses.points.begin(), [&](Mark mark) { return scoring_.points(mark); });
  exam.max_scores = std::move(max_score);
}

void ExamBuilder::note_sitting_flaws(const Exam& exam) {
  for (std::size_t s = 0; s < exam.taken_at.size(); ++s) {
    if (std::isnan(exam.taken_at[s])) quality_.note(Flaw::kMissingDate, s);
  }
  if (layout_.has_reference && std::ranges::count(exam.is_reference, 1) == 0) {
    quality_.note(Flaw::kEmptyReference);
  }
}

// Reports the declared items that the data lacks, and returns the known ones.
Mask ExamBuilder::match_declared_items(const Exam& exam) {
  std::set<std::string_view> unknown;
  const auto find = [&](std::string_view name) {
    const auto found = std::ranges::lower_bound(exam.item_names, name, naturally_before);
    if (found != exam.item_names.end() && *found == name) return found - exam.item_names.begin();
    unknown.insert(name);
    return std::ptrdiff_t{-1};
  };
  for (const auto& [name, rule] : layout_.item_rules) find(name);
  Mask known(layout_.known_items.empty() ? 0 : exam.item_names.size());
  for (const std::string& name : layout_.known_items) {
    if (const std::ptrdiff_t item = find(trim(name)); item >= 0) known[item] = 1;
  }
  if (!known.empty() && std::ranges::count(known, 1) == 0) {
    throw Error(ErrorKind::kBadData, "none of the known items is in the data",
                concat("The list starts with ", quote(layout_.known_items[0]), ", and the data with ",
                       quote(exam.item_names[0]), "."),
                "Spell known_items as the item column does.");
  }
  for (const std::string_view name : unknown) quality_.note(Flaw::kUnknownItem, std::nullopt, name);
  return known;
}

LoadedExam ExamBuilder::finish() && {
  check_time_scale(rows_.seconds, unit_is_known_);

  LoadedExam loaded;
  Exam& exam = loaded.exam;
  Responses& responses = exam.responses;
  SortedLabels items = scoring_.item_labels().sorted();
  exam.item_names = std::move(items.names);
  responses.item_count = exam.item_names.size();
  responses.start = rows_.sort(sittings_.finish(exam), items.rank);
  // A column without a single value is no column.
  if (std::ranges::all_of(rows_.choice, [](std::uint8_t choice) { return choice == kNoChoice; }))
    rows_.choice.clear();
  if (std::ranges::all_of(rows_.position, [](float position) { return std::isnan(position); }))
    rows_.position.clear();
  tidy_rows(rows_, exam, quality_);

  responses.item = std::move(rows_.item);
  responses.choice = std::move(rows_.choice);
  if (!responses.choice.empty()) options_.finish(scoring_.option_labels(), items.rank, exam, quality_);
  if (!rows_.position.empty())
    responses.position = presentation_order(std::exchange(rows_.position, {}), exam);
  score_responses(items.rank, exam);

  loaded.sitting_digests = sitting_digests(exam, rows_.seconds);
  loaded.digest = exam_digest(exam, loaded.sitting_digests);
  for (std::size_t r = 0; r < rows_.seconds.size(); ++r) {
    poll_interrupt(r);
    rows_.seconds[r] = std::log(rows_.seconds[r]);
  }
  responses.log_time =
      rows_.seconds.empty() ? long_vector(responses.size(), kNoTime) : std::move(rows_.seconds);

  for (const std::uint32_t sitting : duplicate_sittings(responses)) {
    quality_.note(Flaw::kDuplicateSitting, sitting);
    clear_answers(sitting, responses);
  }
  note_sitting_flaws(exam);
  loaded.known_items = match_declared_items(exam);
  loaded.quality = quality_.findings();
  return loaded;
}

}  // namespace forensics
