// A monitor's access to an exam's responses, wherever they are, and to its record of the sittings it has
// seen.
#pragma once

#include "core/monitoring/survey.hpp"

namespace forensics {

enum class Standing : std::uint8_t {
  kNew,
  kChanged,
  kUnchanged,
  kSettled,  // these rows belong to a sitting that has left the look-back window
};

struct Recognition {
  std::vector<Standing> standing;  // by entry of the roster
  std::int64_t withdrawn = 0;      // sittings seen before, and now gone
  // The earliest date that a changed or withdrawn sitting had.
  double corrected_from = kInfinity;
  std::int64_t stragglers = 0;  // settled sittings with rows dated well after their start

  bool is_fresh(std::size_t s) const {
    return standing[s] == Standing::kNew || standing[s] == Standing::kChanged;
  }
};

class Feed {
 public:
  virtual ~Feed() = default;

  // The sittings from this date on. The other two work on the latest roster.
  virtual const Roster& read(double from) = 0;
  virtual Survey survey(const Plan& plan) = 0;
  virtual Recognition recognise() = 0;
};

// The responses of these sittings, which must be in rising order. Given a model, only the usable ones.
std::vector<Excerpt> fetch_excerpts(Feed& feed, const Roster& roster,
                                    const std::vector<std::uint32_t>& sittings,
                                    const std::optional<FrozenModel>& model = {});

}  // namespace forensics
