#include "core/data/tidy_rows.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/common/long_vector.hpp"

namespace forensics {
namespace {

std::string describe(const Exam& exam, std::size_t sitting) {
  return describe_sitting(exam.examinee_name(sitting), exam.attempt_name(sitting));
}

class Tidier {
 public:
  Tidier(StagedRows& rows, Exam& exam, QualityLog& quality) : rows_(rows), exam_(exam), quality_(quality) {}

  void run() {
    std::vector<std::uint32_t>& start = exam_.responses.start;
    std::uint32_t kept = 0;
    for (sitting_ = 0; sitting_ + 1 < start.size(); ++sitting_) {
      poll_interrupt();
      const std::uint32_t end = start[sitting_ + 1];
      bool any_answer = false;
      for (std::uint32_t r = std::exchange(start[sitting_], kept); r < end; ++r) {
        for (; r + 1 < end && rows_.item[r + 1] == rows_.item[r]; ++r) merge_into_next(r);
        if (is_answer(rows_.mark[r])) {
          any_answer = true;
          check_answer(r);
        } else if (!keep_unanswered(r)) {
          continue;
        }
        if (kept != r) rows_.for_each_column([&](auto& column) { column[kept] = column[r]; });
        ++kept;
      }
      if (!any_answer) quality_.note(Flaw::kNoAnswers, sitting_);
    }
    start.back() = kept;
    rows_.for_each_column([&](auto& column) { column.resize(kept); });
  }

 private:
  std::string response(std::uint32_t r) const {
    return describe(exam_, sitting_) + ", " + describe_item(exam_.item_names[rows_.item[r]]);
  }

  void note(Flaw flaw, std::uint32_t r) { quality_.note(flaw, sitting_, exam_.item_names[rows_.item[r]]); }

  void merge_into_next(std::uint32_t r) {
    if (rows_.visit.empty() || rows_.visit[r] == rows_.visit[r + 1]) {
      throw Error(ErrorKind::kBadData, "duplicate responses",
                  concat("There is more than one row for ", response(r), "."),
                  rows_.visit.empty()
                      ? "Remove the copies, or name the column that separates retakes as attempt, or the one "
                        "that orders returns to an item as visit."
                      : "Give each visit to an item its own value in the visit column.");
    }
    note(Flaw::kRepeatedVisit, r);
    const Mark earlier = rows_.mark[r];
    Mark& later = rows_.mark[r + 1];
    if (!is_answer(later) && (is_answer(earlier) || earlier < later)) {
      later = earlier;
      if (!rows_.choice.empty()) rows_.choice[r + 1] = rows_.choice[r];
    }
    if (!rows_.position.empty()) rows_.position[r + 1] = std::fmin(rows_.position[r], rows_.position[r + 1]);
    if (!rows_.seconds.empty()) {
      // The rest of a partly unknown time would look fast.
      const bool known = rows_.seconds[r] >= 0 && rows_.seconds[r + 1] >= 0;
      rows_.seconds[r + 1] = known ? rows_.seconds[r] + rows_.seconds[r + 1] : kNoTime;
    }
  }

  void check_answer(std::uint32_t r) {
    if (!rows_.seconds.empty() && !(rows_.seconds[r] > 0 && rows_.seconds[r] < HUGE_VALF)) {
      note(time_flaw(std::exchange(rows_.seconds[r], kNoTime)), r);
    }
    if (!rows_.choice.empty() && rows_.choice[r] == kNoChoice) note(Flaw::kMissingChoice, r);
    if (!rows_.position.empty() && std::isnan(rows_.position[r])) note(Flaw::kMissingPosition, r);
  }

  static Flaw time_flaw(float seconds) {
    if (std::isnan(seconds)) return Flaw::kMissingTime;
    if (seconds == 0) return Flaw::kZeroTime;
    return seconds < 0 ? Flaw::kNegativeTime : Flaw::kInfiniteTime;
  }

  bool keep_unanswered(std::uint32_t r) {
    if (rows_.mark[r] != kOmitted) {
      note(rows_.mark[r] == kNotReached ? Flaw::kNotReached : Flaw::kNotPresented, r);
      return false;
    }
    note(Flaw::kOmitted, r);
    if (!rows_.seconds.empty()) rows_.seconds[r] = kNoTime;
    if (!rows_.choice.empty()) rows_.choice[r] = kNoChoice;
    return true;
  }

  StagedRows& rows_;
  Exam& exam_;
  QualityLog& quality_;
  std::size_t sitting_ = 0;
};

// The usual case, in which the positions are consecutive whole numbers and need no sorting.
bool rank_consecutive(std::span<const float> position, std::span<std::uint16_t> rank,
                      std::vector<std::uint32_t>& taken) {
  const float first = std::ranges::min(position);
  taken.assign(position.size(), 0);
  for (std::size_t k = 0; k < position.size(); ++k) {
    const float offset = position[k] - first;
    if (!(offset >= 0 && offset < position.size())) return false;
    rank[k] = static_cast<std::uint16_t>(offset);
    if (taken[rank[k]]++ > 0) return false;
  }
  return true;
}

}  // namespace

void tidy_rows(StagedRows& rows, Exam& exam, QualityLog& quality) { Tidier(rows, exam, quality).run(); }

std::vector<std::uint16_t> presentation_order(const std::vector<float>& position, const Exam& exam) {
  const Responses& responses = exam.responses;
  std::vector<std::uint16_t> ranks = long_vector<std::uint16_t>(position.size());
  std::vector<std::uint32_t> order;
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    poll_interrupt();
    const std::span given(position.data() + responses.begin(s), responses.end(s) - responses.begin(s));
    const std::span rank(ranks.data() + responses.begin(s), given.size());
    if (given.size() > std::numeric_limits<std::uint16_t>::max()) {
      throw Error(ErrorKind::kLimitExceeded, "too many items in a sitting",
                  concat("There are ", given.size(), " for ", describe(exam, s), ", and the limit is 65535."),
                  "Check the examinee and item columns.");
    }
    if (given.empty() || rank_consecutive(given, rank, order)) continue;
    order.resize(given.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {},
                      [&](std::uint32_t k) { return std::pair(std::fmin(given[k], HUGE_VALF), k); });
    for (std::size_t place = 0; place < order.size(); ++place)
      rank[order[place]] = static_cast<std::uint16_t>(place);
  }
  return ranks;
}

}  // namespace forensics
