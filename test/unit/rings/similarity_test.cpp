#include "core/rings/similarity.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "core/analysis/decisions.hpp"
#include "support/fitted_exam.hpp"
#include "support/shared_data.hpp"

namespace forensics {
namespace {

struct Detection {
  explicit Detection(const Exam& exam, const SimilarityOptions& options = {})
      : similarity(detect_similarity(exam, calibrate(exam.responses, {}), options, findings)) {}

  const Evidence& line(const std::string& name) const {
    return *std::ranges::find(findings.sittings, name, &Evidence::name);
  }

  Findings findings;
  Similarity similarity;
};

// The rows that a line flags at this false discovery rate: those outside `truth`, then those in it.
std::array<int, 2> flags(const Evidence& line, double rate, const Mask& truth = {}) {
  std::array<int, 2> counts{};
  const std::vector<double> q = q_values(line.log_p);
  for (std::size_t row = 0; row < q.size(); ++row) counts[truth.empty() ? 0 : truth[row]] += q[row] <= rate;
  return counts;
}

void expect_nothing(const Detection& detection) {
  EXPECT_TRUE(detection.similarity.rings.empty());
  for (const Evidence& line : detection.findings.sittings) EXPECT_EQ(flags(line, 0.01)[0], 0) << line.name;
}

ExamDesign with_ring(std::uint64_t seed, int users, int rings = 1) {
  const LeakDesign leak{.items = 40, .share = users / 600.0, .speed_gain = 0, .key_errors = 0.2};
  return {.seed = seed, .examinees = 600, .leaks = std::vector(rings, leak)};
}

// The first `users` sittings take each of a key's entries with probability `rate`.
SuppliedKey plant_key(Simulation& simulation, int right, int wrong, int users, double rate) {
  SuppliedKey key{"forum", std::vector(simulation.items.size(), kNoChoice)};
  for (int item = 0; item < right + wrong; ++item)
    key.options[item] = (simulation.items[item].key + (item < wrong)) % 4;
  Random random(1);
  Responses& responses = simulation.exam.responses;
  for (std::uint32_t r = 0; r < responses.begin(users); ++r) {
    const std::uint32_t item = responses.item[r];
    if (key.options[item] == kNoChoice || !random.chance(rate)) continue;
    responses.choice[r] = key.options[item];
    responses.score[r] = key.options[item] == simulation.items[item].key ? 1 : 0;
  }
  return key;
}

TEST(Rings, FindsTheUsersOfAKeyAndItsItems) {
  for (const int users : {6, 15, 100}) {
    const Simulation simulation = simulate(with_ring(users, users));
    const Detection detection(simulation.exam);
    ASSERT_EQ(detection.similarity.rings.size(), 1U) << users;
    const auto [others, found] = flags(detection.line("ring"), 0.005, simulation.leak_users());
    EXPECT_GE(found, 0.9 * users);
    EXPECT_LE(others, 1 + users / 50);
    const auto [clean, leaked] = flags(detection.findings.items.at(0), 0.02, simulation.leaked_items());
    EXPECT_GE(leaked, users < 10 ? 1 : 8);
    EXPECT_LE(clean, 2);
  }
}

TEST(Rings, RecoversEveryErrorOfTheKey) {
  Simulation simulation = simulate({.examinees = 600});
  const SuppliedKey key = plant_key(simulation, 32, 8, 15, 0.9);
  const Detection detection(simulation.exam);
  int errors = 0;
  for (const KeyEntry& entry : detection.similarity.rings.at(0).key) {
    if (entry.is_right) continue;
    EXPECT_EQ(entry.option, key.options[entry.item]);
    ++errors;
  }
  EXPECT_EQ(errors, 8);
  EXPECT_TRUE(detection.line("ring").explain(0).ends_with("of its 8 wrong answers."));
}

TEST(Rings, TellsTwoRingsApart) {
  const Simulation simulation = simulate(with_ring(1, 12, 2));
  const Detection detection(simulation.exam);
  EXPECT_EQ(detection.similarity.rings.size(), 2U);
  EXPECT_GE(flags(detection.line("ring"), 0.005, simulation.leak_users())[1], 22);
}

// The smallest p-values are those of the very sittings that the search picked, so they would show any
// vouching.
TEST(Rings, CleanExamsGiveValidPValuesAndNoFlag) {
  double count = 0;
  std::array<double, 2> below{};
  for (std::uint64_t seed = 1; seed <= 24; ++seed) {
    const auto form = static_cast<Form>(seed % 3);
    const Detection detection(simulate({.seed = seed,
                                        .examinees = 400,
                                        .items = form == Form::kFixed ? 60 : 160,
                                        .form = form,
                                        .guessing = 0.2,
                                        .rapid_guessers = 0.05,
                                        .end_guessers = 0.05,
                                        .retakers = 0.1,
                                        .omit_rate = 0.02})
                                  .exam);
    expect_nothing(detection);
    for (const double log_p : detection.line("ring").log_p) {
      ++count;
      below[0] += log_p < std::log(0.1);
      below[1] += log_p < std::log(0.005);
    }
  }
  EXPECT_NEAR(below[0] / count, 0.09, 0.02);
  EXPECT_LT(below[1] / count, 0.005);
}

TEST(Rings, SchoolsAreNotRings) {
  for (const auto& [schools, share] : {std::pair(3, 0.5), {10, 0.3}, {30, 0.3}}) {
    expect_nothing(Detection(
        simulate({.examinees = 600, .items = 80, .schools = schools, .misconceptions = share}).exam));
  }
}

TEST(Rings, SharedErrorsAloneOrAMildLeaningAreNotARing) {
  for (const auto& [right, wrong, rate] : {std::tuple(0, 12, 0.8), {30, 15, 0.3}, {40, 0, 0.8}}) {
    Simulation simulation = simulate({.examinees = 600});
    plant_key(simulation, right, wrong, 40, rate);
    EXPECT_TRUE(Detection(simulation.exam).similarity.rings.empty()) << right << ' ' << wrong;
  }
}

TEST(Rings, OneExamineesSittingsAreNotARing) {
  Simulation simulation = simulate({.examinees = 600});
  plant_key(simulation, 60, 20, 5, 0.95);
  EXPECT_EQ(Detection(simulation.exam).similarity.rings.size(), 1U);
  std::fill_n(simulation.exam.examinee.begin(), 5, 0);
  expect_nothing(Detection(simulation.exam));
}

TEST(Rings, GroupsPlayNoPart) {
  Exam exam = simulate(with_ring(2, 10)).exam;
  const Detection with_groups(exam);
  exam.groups.clear();
  EXPECT_EQ(Detection(exam).line("ring").log_p, with_groups.line("ring").log_p);
}

TEST(Rings, AFrozenModelFindsARingAmongNewSittings) {
  Simulation simulation = simulate({.examinees = 600});
  const FittedExam before(simulation.exam);
  plant_key(simulation, 32, 8, 10, 0.9);
  Mask is_new(50, 1);
  is_new.resize(600);
  const Detection detection(simulation.exam, {.model = &before.model, .is_new = is_new});
  EXPECT_EQ(detection.similarity.pairs_compared, 50 * 550 + 50 * 49 / 2);
  EXPECT_EQ(detection.similarity.rings.size(), 1U);
  EXPECT_EQ(flags(detection.line("ring"), 0.005, is_new)[1], 10);
}

TEST(Rings, TinyExamsAreHandled) {
  for (const int examinees : {1, 2, 3, 10}) {
    for (const int items : {1, 2, 30})
      expect_nothing(Detection(simulate({.examinees = examinees, .items = items}).exam));
  }
}

TEST(Rings, HonestRealExamsShowNothing) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* name : {"matrices", "spatial", "pisa"}) expect_nothing(Detection(shared_exam(name)));

  Exam licensure = shared_exam("licensure");
  const Mask suspects = licensure_suspects("examinees");
  Responses& responses = licensure.responses;
  for (std::size_t s = 0; s < suspects.size(); ++s) {
    if (suspects[s])
      std::fill(&responses.score[responses.begin(s)], &responses.score[responses.end(s)], kUnanswered);
  }
  expect_nothing(Detection(licensure));
}

TEST(SuppliedKeys, FindALoneUserAndHoldTheirLevel) {
  Simulation simulation = simulate({.examinees = 2000});
  const std::array keys{plant_key(simulation, 32, 8, 1, 0.9)};
  const Detection detection(simulation.exam, {.keys = keys});
  const std::vector<double>& log_p = detection.line("key").log_p;
  EXPECT_LT(log_p[0], std::log(1e-7));
  EXPECT_EQ(detection.similarity.keys.at(0).scores[0].wrong_entries, 8U);
  EXPECT_NEAR(std::ranges::count_if(log_p, [](double p) { return p < std::log(0.05); }), 100, 30);
  EXPECT_EQ(flags(detection.line("key"), 0.01)[0], 1);
}

}  // namespace
}  // namespace forensics
