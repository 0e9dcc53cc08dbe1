#include "core/simulation/experiment.hpp"

#include <array>

#include "core/common/random.hpp"

namespace forensics {
namespace {

struct LogTimes {
  int count;
  double mean;
  double sd;
};

struct ControlItem {
  LogTimes correct;
  LogTimes incorrect;
};

// Table 2. Item 1's single wrong answer takes the SD of its right ones; item 4 had none.
// clang-format off
constexpr std::array<ControlItem, 25> kControlItems{{
    {{32, 3.95, 0.38}, {1, 3.92, 0.38}},  {{17, 3.96, 0.51}, {16, 3.96, 0.44}}, {{24, 4.63, 0.52}, {9, 4.65, 0.30}},
    {{33, 3.54, 0.61}, {0, 0, 0}},        {{21, 4.60, 0.47}, {12, 4.61, 0.57}}, {{31, 4.00, 0.41}, {2, 3.89, 0.39}},
    {{18, 4.13, 0.58}, {15, 4.44, 0.59}}, {{16, 4.09, 0.62}, {17, 4.06, 0.73}}, {{6, 4.99, 0.30}, {26, 4.70, 0.52}},
    {{19, 4.27, 0.52}, {14, 4.44, 0.63}}, {{7, 5.17, 0.39}, {24, 4.97, 0.46}},  {{14, 3.97, 0.49}, {18, 4.03, 0.74}},
    {{23, 4.51, 0.49}, {10, 4.65, 0.52}}, {{13, 4.91, 0.99}, {19, 4.92, 0.60}}, {{14, 4.62, 0.46}, {17, 4.58, 0.86}},
    {{28, 4.71, 0.43}, {4, 4.44, 0.95}},  {{21, 3.79, 0.56}, {11, 3.41, 0.79}}, {{22, 3.72, 0.32}, {9, 3.65, 0.62}},
    {{13, 4.78, 0.42}, {16, 4.31, 0.72}}, {{26, 3.46, 0.31}, {4, 4.14, 0.44}},  {{23, 4.05, 0.41}, {6, 3.50, 1.12}},
    {{18, 4.11, 0.53}, {10, 3.73, 0.99}}, {{16, 4.01, 0.57}, {11, 3.56, 1.44}}, {{16, 4.19, 1.23}, {12, 3.58, 1.45}},
    {{10, 4.39, 0.67}, {18, 3.97, 1.32}}}};
// clang-format on

// One condition on one kind of item.
struct Block {
  double wrong_answers;
  double mean_log_time;
  double sd_log_time;
};

struct Group {
  Condition condition;
  int size;
  std::array<Block, 2> blocks;  // the 13 undisclosed items, then the 12 disclosed
};

// Table 1.
constexpr std::array<Group, 3> kGroups{{
    {Condition::kControl, 33, {{{13 - 6.91, 4.36, 0.75}, {12 - 7.67, 4.05, 0.78}}}},
    {Condition::kItemOnly, 30, {{{13 - 7.13, 4.25, 1.03}, {12 - 8.57, 2.73, 1.15}}}},
    {Condition::kItemAndAnswer, 30, {{{13 - 7.43, 4.48, 1.00}, {12 - 11.33, 2.53, 0.93}}}},
}};
constexpr const Group& kControl = kGroups[0];

void sit(int examinee, const Group& group, Random& random, std::vector<ExperimentResponse>& responses) {
  // One draw decides all the omissions, since in the experiment a few people account for them.
  const double persistence = random.uniform();
  const std::array<double, 2> own_effect{random.normal(), random.normal()};
  for (int item = 1; item <= std::ssize(kControlItems); ++item) {
    const ControlItem& control = kControlItems[item - 1];
    const double answers = control.correct.count + control.incorrect.count;
    if (persistence >= answers / kControl.size) continue;

    const bool disclosed = item % 2 == 0;
    const Block& block = group.blocks[disclosed];
    const Block& baseline = kControl.blocks[disclosed];
    const bool correct =
        !random.chance(control.incorrect.count / answers * block.wrong_answers / baseline.wrong_answers);

    // The tables do not say how much of a condition's extra variance lies between people, so half does.
    const double extra_sd = std::sqrt(std::pow(block.sd_log_time, 2) - std::pow(baseline.sd_log_time, 2));
    const double extra = extra_sd * random.correlated_normal(own_effect[disclosed], std::sqrt(0.5));
    const LogTimes& cell = correct ? control.correct : control.incorrect;
    const double mean = cell.mean + block.mean_log_time - baseline.mean_log_time + extra;
    responses.push_back({examinee, group.condition, item, disclosed, correct, random.normal(mean, cell.sd)});
  }
}

}  // namespace

std::vector<ExperimentResponse> simulate_experiment(std::uint64_t seed) {
  Random random(seed);
  std::vector<ExperimentResponse> responses;
  int examinee = 0;
  for (const Group& group : kGroups) {
    for (int member = 0; member < group.size; ++member) sit(++examinee, group, random, responses);
  }
  return responses;
}

}  // namespace forensics
