// The state of every aggregate, which is also the value of the summary types.
//
// It is a flat datum with room to spare, changed in place. The executor copies a state only when a
// transition function returns a new address, which happens as the room doubles.
#pragma once

#include <span>

#include "core/statistics/summary_format.hpp"

#include "pg/bridge/function.hpp"

namespace forensics::pg {

class Summary {
 public:
  static Summary& create(SummaryKind kind, std::span<const double> head, std::span<const double> body = {},
                         std::size_t room = 0);
  static const Summary& argument(const Call& call, int index) { return read(call, index); }
  // The first argument of a transition or combine function, which may be changed; null if it is NULL.
  static Summary* state(const Call& call);

  SummaryKind kind() const { return kind_; }
  std::span<const double> head() const { return {numbers(), head_size_}; }
  std::span<const double> body() const { return {numbers() + head_size_ + gap_, size_}; }
  std::span<double> body() { return {numbers() + head_size_ + gap_, size_}; }
  std::size_t dropped() const { return dropped_; }
  Datum datum() const { return PointerGetDatum(this); }

  template <typename Head>
  Head& head_as() const {
    return *reinterpret_cast<Head*>(numbers());
  }

  // These return the summary at its new address, if it had to move.
  [[nodiscard]] Summary& insert(std::size_t at, std::span<const double> added);
  [[nodiscard]] Summary& append(std::span<const double> added) { return insert(size_, added); }
  // Takes off the oldest number of the body, as a window slides.
  void drop_first();

 private:
  static Summary& read(const Call& function, int index);
  double* numbers() const { return reinterpret_cast<double*>(const_cast<Summary*>(this) + 1); }

  int32 varlena_header_;
  std::uint8_t version_;
  SummaryKind kind_;
  std::uint16_t head_size_;
  std::uint32_t gap_;  // dropped numbers that still lie between the head and the body
  std::uint32_t size_;
  std::uint64_t dropped_;
};

// The body of a combine function, given how to merge a summary into a state.
template <typename Merge>
Datum combine_summaries(const Call& call, Merge merge) {
  Summary* state = Summary::state(call);
  if (call.is_null(1)) return call.result(call.info->args[0]);
  const Summary& other = Summary::argument(call, 1);
  return (state == nullptr ? other : merge(*state, other)).datum();
}

}  // namespace forensics::pg
