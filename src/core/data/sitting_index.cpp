#include "core/data/sitting_index.hpp"

#include <numeric>

#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/data/cells.hpp"
#include "core/data/quality.hpp"

namespace forensics {
namespace {

constexpr const char* kRetakeHint =
    "Give a sitting's rows one value. If these are retakes, name the column that separates them as attempt.";

}  // namespace

SittingIndex::SittingIndex(const Layout& layout) : layout_(layout), groups_(layout.groups.size()) {}

void SittingIndex::add(std::uint32_t examinee, std::uint32_t attempt) {
  ++count_;
  examinee_.push_back(examinee);
  attempt_.push_back(attempt);
  is_reference_.push_back(kAbsent);
  taken_at_.push_back(std::numeric_limits<double>::quiet_NaN());
  for (Group& group : groups_) group.of_sitting.push_back(kAbsent);
}

std::string SittingIndex::describe(std::uint32_t sitting) const {
  return describe_sitting(examinees_.name(examinee_[sitting]), attempts_.name(attempt_[sitting]));
}

void SittingIndex::reject_reference(std::uint32_t sitting) const {
  throw Error(ErrorKind::kBadData, "a sitting is only partly in the reference",
              concat("The reference column is both true and false for ", describe(sitting), "."),
              kRetakeHint);
}

void SittingIndex::reject_group(std::uint32_t sitting, std::size_t column, std::uint32_t label) const {
  const Group& group = groups_[column];
  throw Error(ErrorKind::kBadData, "a sitting is in two groups",
              concat("Column ", quote(layout_.groups[column]), " is both ",
                     quote(group.labels.name(group.of_sitting[sitting])), " and ",
                     quote(group.labels.name(label)), " for ", describe(sitting), "."),
              kRetakeHint);
}

// By examinee, then date (undated last), then attempt.
std::vector<std::uint32_t> SittingIndex::canonical_order(
    const std::vector<std::uint32_t>& examinee_rank) const {
  std::vector<std::uint32_t> order(count_);
  std::iota(order.begin(), order.end(), 0);
  const auto key = [&](std::uint32_t sitting) {
    return std::pair(examinee_rank[examinee_[sitting]],
                     std::isnan(taken_at_[sitting]) ? HUGE_VAL : taken_at_[sitting]);
  };
  std::size_t step = 0;
  std::ranges::stable_sort(order, [&](std::uint32_t a, std::uint32_t b) {
    poll_interrupt(++step);
    if (key(a) != key(b)) return key(a) < key(b);
    return naturally_before(attempts_.name(attempt_[a]), attempts_.name(attempt_[b]));
  });
  return order;
}

std::vector<std::uint32_t> SittingIndex::finish(Exam& exam) const {
  SortedLabels examinees = examinees_.sorted();
  exam.examinee_names = std::move(examinees.names);
  const std::vector<std::uint32_t> order = canonical_order(examinees.rank);
  for (const std::uint32_t sitting : order) {
    exam.examinee.push_back(examinees.rank[examinee_[sitting]]);
    exam.is_reference.push_back(is_reference_[sitting] == 1);
    if (layout_.has_taken_at) exam.taken_at.push_back(taken_at_[sitting]);
    if (layout_.has_attempt) exam.attempt_names.emplace_back(attempts_.name(attempt_[sitting]));
  }
  for (std::size_t column = 0; column < groups_.size(); ++column) {
    SortedLabels labels = groups_[column].labels.sorted();
    Grouping grouping{layout_.groups[column], std::move(labels.names), {}};
    for (const std::uint32_t sitting : order) {
      const std::uint32_t label = groups_[column].of_sitting[sitting];
      grouping.of_sitting.push_back(label == kAbsent ? kNoGroup : labels.rank[label]);
    }
    exam.groups.push_back(std::move(grouping));
  }
  return ranks_of(order);
}

}  // namespace forensics
