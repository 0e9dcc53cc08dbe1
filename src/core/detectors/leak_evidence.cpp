#include "core/detectors/leak_evidence.hpp"

#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

// The smallest p-value over the leaks, times their number.
template <typename LogP>
LeakEvidence strongest(const std::vector<Leak>& leaks, std::size_t rows, LogP log_p_of) {
  LeakEvidence found{
      {.name = "leak", .log_p = std::vector<double>(rows), .explain = {}, .weight = kMainWeight},
      std::vector<int>(rows)};
  for (std::size_t k = 0; k < leaks.size(); ++k) {
    for (std::size_t row = 0; row < rows; ++row) {
      poll_interrupt(row);
      const double log_p = log_p_of(leaks[k].block, row) + std::log(leaks.size());
      if (!(log_p < found.evidence.log_p[row])) continue;
      found.evidence.log_p[row] = log_p;
      found.leak[row] = static_cast<int>(k + 1);
    }
  }
  return found;
}

std::string describe_use(const SittingOnList& sitting, std::string_view items) {
  return concat(
      "Answered ", sitting.answers - sitting.errors, " of ", sitting.answers, " ", items,
      " correctly where the other items predict ", std::lround(sitting.answers - sitting.expected_errors),
      std::isnan(sitting.speed_gain)
          ? "."
          : concat(", in ", std::lround(100 * std::exp(-sitting.speed_gain)), "% of the predicted time."));
}

}  // namespace

LeakEvidence evidence_on_users(const std::vector<Leak>& leaks, std::size_t sitting_count) {
  LeakEvidence found =
      strongest(leaks, sitting_count, [](const Block& block, std::size_t s) { return block.log_p(s); });
  std::vector<SittingOnList> uses(leaks.empty() ? 0 : sitting_count);
  for (std::size_t s = 0; s < uses.size(); ++s) {
    if (found.leak[s] > 0) uses[s] = leaks[found.leak[s] - 1].block.sittings[s];
  }
  found.evidence.explain = [uses = std::move(uses), leak = found.leak](std::size_t s) {
    return describe_use(uses[s], concat("items of leak ", leak[s]));
  };
  return found;
}

LeakEvidence evidence_on_items(const std::vector<Leak>& leaks, std::size_t item_count) {
  LeakEvidence found =
      strongest(leaks, item_count, [](const Block& block, std::size_t j) { return block.item_log_p(j); });
  found.evidence.explain = [leak = found.leak](std::size_t j) {
    return concat(
        "The users of leak ", leak[j],
        " answer it as they answer that leak's other items, and not as their ability and speed predict.");
  };
  return found;
}

std::vector<int> leaks_of(const LeakEvidence& found, const std::vector<Verdict>& verdicts) {
  std::vector<int> leak = found.leak;
  const std::vector<double> q = q_values(found.evidence.log_p);
  for (std::size_t row = 0; row < leak.size(); ++row) {
    if (!is_suspect(verdicts[row]) || q[row] > kWatchRate) leak[row] = 0;
  }
  return leak;
}

Evidence evidence_on_list(const std::string& name, Block block) {
  std::vector<double> log_p;
  for (std::size_t s = 0; s < block.sittings.size(); ++s) {
    poll_interrupt(s);
    log_p.push_back(block.log_p(s));
  }
  std::string items = name;
  std::ranges::replace(items, '_', ' ');
  return {.name = name,
          .log_p = std::move(log_p),
          .explain = [sittings = std::move(block.sittings), items](std::size_t s) {
            return describe_use(sittings[s], items);
          }};
}

}  // namespace forensics
