#include "core/report/heat_map.hpp"

#include <gtest/gtest.h>

#include "core/simulation/simulator.hpp"

namespace forensics {
namespace {

// The map that a perfect analysis would give.
HeatMap map_of(const ExamDesign& design) {
  const Simulation simulation = simulate(design);
  Analysis analysis;
  analysis.leaks.resize(1);
  const auto mark = [](const Mask& in_leak, std::vector<Verdict>& verdicts, std::vector<int>& leaks) {
    for (const bool leaked : in_leak) {
      verdicts.push_back({leaked ? Status::kFlagged : Status::kClear, 0, 1, ""});
      leaks.push_back(leaked);
    }
  };
  mark(simulation.leak_users(), analysis.sittings, analysis.leak_of_sitting);
  mark(simulation.leaked_items(), analysis.items, analysis.leak_of_item);
  return heat_map(simulation.exam, analysis, item_references(simulation.exam, analysis.sittings));
}

// The mean shade of a block, from -3 to 3.
double shade(const HeatMap& map, std::string_view band, std::size_t first_column, std::size_t columns) {
  CellMoments cells;
  for (const HeatMap::Row& row : map.rows) {
    for (const char cell : row.cells.substr(first_column, row.band == band ? columns : 0)) {
      if (cell != kBlankCell) cells.add(cell - '3');
    }
  }
  return cells.mean;
}

TEST(HeatMap, PutsALeakInTheFirstBlock) {
  const HeatMap map =
      map_of({.seed = 1, .examinees = 500, .items = 60, .leaks = {{.items = 15, .share = 0.1}}});
  EXPECT_TRUE(map.timed);
  EXPECT_EQ(map.rows.front().band, "Leak 1");
  EXPECT_LT(shade(map, "Leak 1", 0, 15), -0.8);
  EXPECT_NEAR(shade(map, "Leak 1", 15, 45), 0, 0.2);
  EXPECT_NEAR(shade(map, "Others", 0, 15), 0, 0.2);
}

TEST(HeatMap, ShowsScoresWithoutTimes) {
  ExamDesign design{.seed = 2, .examinees = 500, .items = 60, .leaks = {{.items = 15, .share = 0.1}}};
  design.timed = false;
  const HeatMap map = map_of(design);
  EXPECT_FALSE(map.timed);
  EXPECT_LT(shade(map, "Leak 1", 0, 15), shade(map, "Others", 0, 15) - 0.15);
}

TEST(HeatMap, StaysSmallAndPlacesEveryItem) {
  const HeatMap map =
      map_of({.seed = 3, .examinees = 600, .items = 700, .leaks = {{.items = 300, .share = 0.3}}});
  EXPECT_EQ(map.rows.size(), 90);
  EXPECT_EQ(map.rows.front().band_size + map.rows.back().band_size, 600);
  EXPECT_EQ(map.rows.front().cells.size(), 233);
  EXPECT_EQ(std::ranges::max(map.column_of_item), 232);
  EXPECT_EQ(std::ranges::count(map.band_of_item, "Leak 1"), 300);
}

}  // namespace
}  // namespace forensics
