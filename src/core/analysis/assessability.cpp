#include "core/analysis/assessability.hpp"

namespace forensics {

Obstacles find_obstacles(const Responses& all, const Responses& usable) {
  std::vector<int> item_answers(usable.item_count);
  for (std::size_t r = 0; r < usable.size(); ++r) item_answers[usable.item[r]] += usable.answered(r);

  Obstacles obstacles;
  for (const int answers : item_answers) {
    obstacles.items.push_back(answers < kFewestAnswersToItem ? "Too few examinees answered it." : nullptr);
  }
  for (std::size_t s = 0; s < all.sitting_count(); ++s) {
    int answers = 0;
    int kept = 0;
    int comparable = 0;
    for (auto r = all.begin(s); r < all.end(s); ++r) {
      answers += all.answered(r);
      kept += usable.answered(r);
      comparable += usable.answered(r) && item_answers[usable.item[r]] >= kFewestAnswersToItem;
    }
    const char* obstacle = nullptr;
    if (answers < kFewestAnswersInSitting) {
      obstacle = "Too few items were answered.";
    } else if (kept < kFewestAnswersInSitting) {
      obstacle = "Nearly all the items were guessed at, rushed, or seen at an earlier attempt.";
    } else if (comparable < kFewestAnswersInSitting) {
      obstacle = "Too few other examinees answered the same items.";
    }
    obstacles.sittings.push_back(obstacle);
  }
  return obstacles;
}

}  // namespace forensics
