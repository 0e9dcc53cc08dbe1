// The logarithm of a long product of positive numbers, without a logarithm for each.
#pragma once

#include <cmath>

namespace forensics {

class LogProduct {
 public:
  // A factor must lie between 1e-150 and 1e150.
  void multiply(double factor) {
    product_ *= factor;
    if (product_ > 1e150 || product_ < 1e-150) {
      log_ += std::log(product_);
      product_ = 1;
    }
  }

  double log() const { return log_ + std::log(product_); }

 private:
  double log_ = 0;
  double product_ = 1;
};

}  // namespace forensics
