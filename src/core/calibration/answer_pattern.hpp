// One person's scores on items of known parameters, and their likelihood as a function of ability.
#pragma once

#include <span>
#include <vector>

#include "core/calibration/item_parameters.hpp"
#include "core/data/responses.hpp"

namespace forensics {

struct AbilityScore {
  double gradient = 0;     // of the log-likelihood
  double information = 0;  // Fisher's: the sum of P'^2 / (P Q)
  double warm = 0;         // Warm's (1989) J: the sum of P' P'' / (P Q)
};

class AnswerPattern {
 public:
  // Starts again with a sitting's answers to the items marked in `use`, or to all if it is empty. Reusing
  // one pattern for many sittings saves allocation.
  void assign(const Responses& responses, std::size_t sitting, std::span<const ItemParameters> items,
              const Mask& use = {});
  // An item without score parameters is left out.
  void add(const ItemParameters& item, bool correct);
  void clear() { size_ = 0; }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  ItemParameters item(std::size_t k) const { return {discrimination_[k], difficulty_[k], guessing_[k]}; }
  bool correct(std::size_t k) const { return score_[k] != 0; }

  double log_likelihood(double ability) const;
  AbilityScore score(double ability) const;

  // For the vector kernels. Each column can be read a whole vector past its size.
  struct Columns {
    std::size_t size;
    const double* discrimination;
    const double* difficulty;
    const double* guessing;
    const double* score;
  };

 private:
  void reserve(std::size_t size);
  void append(const ItemParameters& item, bool correct);
  Columns columns() const;

  std::size_t size_ = 0;
  std::vector<double> discrimination_;
  std::vector<double> difficulty_;
  std::vector<double> guessing_;
  std::vector<double> score_;
};

}  // namespace forensics
