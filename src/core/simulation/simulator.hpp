// A seeded simulation of an exam, with the truth behind it.
#pragma once

#include <vector>

#include "core/data/exam.hpp"
#include "core/simulation/administration.hpp"

namespace forensics {

struct Simulation {
  // Its groups are the centre, then the school. An item of a pool may have no response.
  Exam exam;

  std::vector<TrueItem> items;
  std::vector<TrueSitting> sittings;
  std::vector<Behaviour> behaviour;  // by response

  std::vector<ItemParameters> item_parameters() const;
  Mask leaked_items() const;
  Mask leak_users() const;
};

Simulation simulate(const ExamDesign& design);

}  // namespace forensics
