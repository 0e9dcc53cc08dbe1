// What to simulate. The defaults are an honest exam with the irregularities of a real one.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace forensics {

enum class Form : std::uint8_t { kFixed, kLinearOnTheFly, kAdaptive };

// Leaks share no item and no user.
struct LeakDesign {
  int items = 20;
  double share = 0.05;          // of the sittings that could use it: outside the reference, from start_day on
  double speed_gain = 1;        // delta, in log seconds; 0 is a user coached to keep a normal pace
  double recall = 0.9;          // the chance that a user recalls a leaked item
  double key_errors = 0;        // the share of its items whose leaked answer is wrong
  double start_day = 0;         // counted from the exam's first day
  std::optional<int> centre{};  // confines its users to one centre, numbered from 1
};

struct ExamDesign {
  std::uint64_t seed = 1;
  int examinees = 1000;
  int items = 100;
  Form form = Form::kFixed;
  std::optional<int> test_length{};  // by default all the items of a fixed form, a quarter of a pool
  bool shuffled = false;             // a fixed form in a new order for each sitting
  bool timed = true;
  bool has_positions = true;  // whether the Exam records them
  bool has_choices = true;
  int options = 4;
  double guessing = 0;  // c, of every item

  double reference_share = 0;     // the earliest examinees' first sittings, which use no leak
  double first_day = 1767225600;  // in Unix seconds: 1 January 2026
  double days = 180;
  int centres = 10;
  int schools = 20;

  std::vector<LeakDesign> leaks{};

  // Departures from the 2PL and lognormal models, of about the size seen on a licensure exam.
  double ability_speed_correlation = 0.3;
  int time_factors = 3;              // in the residual log times
  double time_factor_share = 0.06;   // of their variance
  double wrong_answer_delay = 0.15;  // mean over items, in log seconds
  double time_spread_sd = 0.12;      // of the log of a person's residual SD
  double pause_rate = 0.005;         // responses that take several times too long

  // Innocent behaviour, as shares of the examinees.
  double rapid_guessers = 0;  // guess at items throughout the test
  double end_guessers = 0;    // guess at all the last items
  double end_hurriers = 0;    // work faster, and less well, on the last items
  double extra_time = 0;      // work at time and a half
  double retakers = 0;        // sit again, and remember some items
  // Innocent differences between groups.
  double later_ability = 0;  // added outside the reference
  double later_speed = 0;
  double misconceptions = 0;  // the share of items on which a school favours one wrong option
  double omit_rate = 0;

  int length() const;
  double unix_time(double day) const;  // in whole seconds

  // The same exam under van der Linden & Belov's models exactly.
  ExamDesign textbook() const;
};

// Throws an Error that names the first setting out of range.
void check_design(const ExamDesign& design);

}  // namespace forensics
