#include "core/calibration/bank.hpp"

#include <gtest/gtest.h>

#include "core/common/error.hpp"
#include "support/model_sample.hpp"
#include "support/shared_data.hpp"

namespace forensics {
namespace {

// The hint with which the bank is refused, or "accepted".
template <typename Write>
std::string verdict(const Responses& responses, std::vector<ItemParameters> items, Write write,
                    const BankFormat& declared = {}) {
  try {
    for (ItemParameters& item : items) {
      write(item);
      item = read_bank_item("x", item, declared);
    }
    check_bank_fits(responses, items, declared);
    return "accepted";
  } catch (const Error& error) {
    return error.hint;
  }
}

void unchanged(ItemParameters& /*item*/) {}
void to_intercept(ItemParameters& item) { item.difficulty *= -item.discrimination; }
void to_normal_metric(ItemParameters& item) { item.discrimination /= 1.702; }

void expect_causes_found(const Responses& responses, const std::vector<ItemParameters>& items) {
  const auto expect = [&](const char* phrase, auto write, const BankFormat& declared = {}) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, phrase, verdict(responses, items, write, declared));
  };
  expect("accepted", unchanged);
  expect("accepted", to_intercept, {.convention = Convention::kIntercept});
  expect("accepted", to_normal_metric, {.scaling = 1.702});
  expect("'intercept', scaling => 1.", to_intercept);
  expect("'difficulty', scaling => 1.702", to_normal_metric);
  expect("'difficulty', scaling => 1.", unchanged, {.scaling = 1.702});
  expect("'difficulty', scaling => 1.", unchanged, {.convention = Convention::kIntercept});
  expect("sign of b", [](ItemParameters& item) { item.difficulty *= -1; });
  expect("exchanged", [](ItemParameters& item) { std::swap(item.discrimination, item.difficulty); });
  expect("item ids", [&, next = 0](ItemParameters& item) mutable { item = items[++next % items.size()]; });
  expect("log seconds", [](ItemParameters& item) { item.time_intensity += std::log(1000); });
  expect("1 over the SD",
         [](ItemParameters& item) { item.time_discrimination = 1 / item.time_discrimination; });
}

TEST(Bank, NamesTheLikelyCauseOfAMisfit) {
  ModelSample sample(50);
  expect_causes_found(sample.add_sittings(400, 50).responses, sample.truth.items);
}

TEST(Bank, NamesTheLikelyCauseOnTheLicensureExam) {
  SKIP_WITHOUT_SHARED_DATA();
  expect_causes_found(shared_exam("licensure").responses, licensure_reference_calibration().items);
}

TEST(Bank, AcceptsDriftAnotherPopulationAndSmallSamples) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    ModelSample sample(40, seed);
    sample.truth.ability_sd = sample.random.uniform(0.5, 1.6);
    sample.add_sittings(std::size_t{1} << (seed % 11), 30, 0, sample.random.uniform(-1, 1));
    const auto drift = [&](ItemParameters& item) {
      item.discrimination *= std::exp(sample.random.normal(0, 0.2));
      item.difficulty += sample.random.normal(0, 0.3);
      item.time_intensity += sample.random.normal(0, 0.2);
    };
    EXPECT_EQ(verdict(sample.responses, sample.truth.items, drift), "accepted") << seed;
  }
}

TEST(Bank, SetsTheScaleOfEverythingElse) {
  ModelSample sample(40);
  sample.truth.ability_sd = 1.3;
  sample.add_sittings(4000, 40, 0, -0.7);
  std::vector<ItemParameters> held = sample.truth.items;
  held[39] = {};
  const Calibration fitted = calibrate(sample.responses, {}, {}, held);
  EXPECT_EQ(fitted.items[0].difficulty, held[0].difficulty);
  EXPECT_EQ(fitted.items[0].time_intensity, held[0].time_intensity);
  EXPECT_NEAR(fitted.ability_mean, -0.7, 0.06);
  EXPECT_NEAR(fitted.ability_sd, 1.3, 0.06);
  EXPECT_NEAR(fitted.speed_mean, -0.7, 0.02);
  EXPECT_NEAR(fitted.items[39].difficulty, sample.truth.items[39].difficulty, 0.15);
  EXPECT_NEAR(fitted.items[39].time_intensity, sample.truth.items[39].time_intensity, 0.03);
}

TEST(Bank, RejectsImpossibleValues) {
  for (const ItemParameters& row : std::vector<ItemParameters>{{0, 1},
                                                               {kNaN, 1},
                                                               {1, kInfinity},
                                                               {1, 0, 25},
                                                               {1, 0, 0, -2, 4},
                                                               {1, 0, 0, 2, kNaN},
                                                               {1, 0, 0, 2, 60}})
    EXPECT_THROW(read_bank_item("x", row, {}), Error);
  EXPECT_FALSE(read_bank_item("x", {1, kNaN}, {}).has_score_model());
}

}  // namespace
}  // namespace forensics
