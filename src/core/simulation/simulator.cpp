#include "core/simulation/simulator.hpp"

namespace forensics {
namespace {

std::vector<std::string> numbered_names(int count) {
  std::vector<std::string> names;
  for (int number = 1; number <= count; ++number) names.push_back(std::to_string(number));
  return names;
}

Exam empty_exam(const ExamDesign& design) {
  Exam exam;
  exam.responses.item_count = design.items;
  exam.groups = {{"centre", numbered_names(design.centres), {}},
                 {"school", numbered_names(design.schools), {}}};
  exam.examinee_names = numbered_names(design.examinees);
  exam.item_names = numbered_names(design.items);
  if (design.has_choices) exam.option_names.assign(design.items, numbered_names(design.options));
  return exam;
}

void add_response(const ExamDesign& design, const SimulatedResponse& response, Responses& responses) {
  const bool omitted = response.behaviour == Behaviour::kOmit;
  responses.item.push_back(response.item);
  responses.score.push_back(omitted ? kUnanswered : static_cast<std::int8_t>(response.correct));
  responses.log_time.push_back(omitted || !design.timed ? kNoTime : static_cast<float>(response.log_time));
  if (design.has_choices) responses.choice.push_back(omitted ? kNoChoice : response.choice);
  if (design.has_positions) responses.position.push_back(response.position);
}

void close_sitting(const ExamDesign& design, const TrueSitting& sitting, Exam& exam) {
  exam.responses.start.push_back(exam.responses.size());
  exam.examinee.push_back(sitting.examinee);
  exam.is_reference.push_back(sitting.is_reference);
  exam.taken_at.push_back(design.unix_time(sitting.day));
  exam.groups[0].of_sitting.push_back(sitting.centre);
  exam.groups[1].of_sitting.push_back(sitting.school);
  if (design.retakers > 0) exam.attempt_names.push_back(std::to_string(sitting.attempt));
}

template <typename Truth>
Mask in_a_leak(const std::vector<Truth>& all) {
  Mask mask;
  for (const Truth& one : all) mask.push_back(one.leak != kNoLeak);
  return mask;
}

}  // namespace

std::vector<ItemParameters> Simulation::item_parameters() const {
  std::vector<ItemParameters> parameters;
  parameters.reserve(items.size());
  for (const TrueItem& item : items) parameters.push_back(item.parameters);
  return parameters;
}

Mask Simulation::leaked_items() const { return in_a_leak(items); }
Mask Simulation::leak_users() const { return in_a_leak(sittings); }

Simulation simulate(const ExamDesign& design) {
  check_design(design);
  Simulation result{empty_exam(design), draw_items(design), draw_sittings(design), {}};
  administer(design, result.items, result.sittings, [&](const TrueSitting& sitting, auto responses) {
    for (const SimulatedResponse& response : responses) {
      add_response(design, response, result.exam.responses);
      result.behaviour.push_back(response.behaviour);
    }
    close_sitting(design, sitting, result.exam);
  });
  return result;
}

}  // namespace forensics
