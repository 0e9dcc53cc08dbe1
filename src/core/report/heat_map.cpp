#include "core/report/heat_map.hpp"

#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

// What a printed page can resolve.
constexpr std::size_t kMostRows = 180;
constexpr std::size_t kMostRowsInBand = 45;
constexpr std::size_t kMostColumns = 240;

struct Band {
  std::string name;
  std::vector<std::size_t> members;
};

// Each sitting's leak or else its ring, counted from 1 with the rings after the leaks; 0 for neither.
std::vector<int> cases_of_sittings(const Analysis& analysis) {
  std::vector<int> cases = analysis.leak_of_sitting;
  auto number = static_cast<int>(analysis.leaks.size());
  for (const Ring& ring : analysis.similarity.rings) {
    ++number;
    for (const RingSitting& follower : ring.sittings) {
      if (cases[follower.sitting] == 0) cases[follower.sitting] = number;
    }
  }
  return cases;
}

// The flagged of each leak and ring, the other flagged, the watched, the reference and the rest; none empty.
std::vector<Band> bands_of(const Analysis& analysis, const std::vector<Verdict>& verdicts,
                           const std::vector<int>& case_of, const Mask& is_reference) {
  std::vector<Band> bands;
  for (std::size_t k = 1; k <= analysis.leaks.size(); ++k) bands.push_back({concat("Leak ", k), {}});
  for (std::size_t k = 1; k <= analysis.similarity.rings.size(); ++k)
    bands.push_back({concat("Ring ", k), {}});
  const std::size_t cases = bands.size();
  for (const char* name : {"Flagged", "Watch", "Reference", "Others"}) bands.push_back({name, {}});
  for (std::size_t row = 0; row < verdicts.size(); ++row) {
    std::size_t band = cases + (!is_reference.empty() && is_reference[row] ? 2 : 3);
    if (verdicts[row].status == Status::kWatch) band = cases + 1;
    if (verdicts[row].status == Status::kFlagged) band = case_of[row] > 0 ? case_of[row] - 1 : cases;
    bands[band].members.push_back(row);
  }
  std::erase_if(bands, [](const Band& band) { return band.members.empty(); });
  return bands;
}

// Returns the number of columns. Items share them until they fit, and until a sitting has about one response
// in each.
std::size_t place_items(const Responses& responses, const std::vector<Band>& bands, HeatMap& map) {
  const std::size_t sparseness = responses.item_count * responses.sitting_count() / responses.size();
  const std::size_t items_a_column = std::max(sparseness, 1 + (responses.item_count - 1) / kMostColumns);
  std::size_t used = 0;
  for (const auto& [name, items] : bands) {
    const std::size_t columns = std::max<std::size_t>(items.size() / items_a_column, 1);
    for (std::size_t k = 0; k < items.size(); ++k) {
      map.band_of_item[items[k]] = name;
      map.column_of_item[items[k]] = used + k * columns / items.size();
    }
    used += columns;
  }
  return used;
}

double standard_score(const ItemReference& item, int score) {
  if (item.correct == 0 || item.correct == item.answers) return kNaN;
  const double p = static_cast<double>(item.correct) / item.answers;
  return (p - score) / std::sqrt(p * (1 - p));
}

std::string cells_of(const Responses& responses, std::size_t sitting,
                     const std::vector<ItemReference>& references, const HeatMap& map,
                     std::size_t column_count) {
  std::vector<CellMoments> columns(column_count);
  for (std::uint32_t r = responses.begin(sitting); r < responses.end(sitting); ++r) {
    if (!responses.answered(r)) continue;
    const ItemReference& item = references[responses.item[r]];
    const int score = responses.score[r] == 1;
    const double z = map.timed ? item.log_times[score].z(responses.log_time[r]) : standard_score(item, score);
    if (!std::isnan(z)) columns[map.column_of_item[responses.item[r]]].add(z);
  }
  std::string cells;
  for (const CellMoments& column : columns) {
    cells +=
        column.count == 0 ? kBlankCell : "0123456"[3 + static_cast<int>(std::clamp(column.mean, -3.0, 3.0))];
  }
  return cells;
}

}  // namespace

HeatMap heat_map(const Exam& exam, const Analysis& analysis, const std::vector<ItemReference>& references) {
  HeatMap map;
  map.timed = std::ranges::any_of(references,
                                  [](const ItemReference& item) { return item.log_times[1].squares > 0; });
  map.band_of_item.resize(references.size());
  map.column_of_item.resize(references.size());
  const std::size_t columns =
      place_items(exam.responses, bands_of(analysis, analysis.items, analysis.leak_of_item, {}), map);

  const std::vector<Band> bands =
      bands_of(analysis, analysis.sittings, cases_of_sittings(analysis), exam.is_reference);
  for (const auto& [name, members] : bands) {
    std::vector<std::size_t> shown(
        std::min({members.size(), kMostRowsInBand, 1 + (kMostRows - 1) / bands.size()}));
    for (std::size_t k = 0; k < shown.size(); ++k) shown[k] = members[k * members.size() / shown.size()];
    std::ranges::stable_sort(shown, {},
                             [&](std::size_t s) { return std::fmin(analysis.sittings[s].log_p, 1); });
    for (const std::size_t s : shown) {
      poll_interrupt();
      map.rows.push_back({name, members.size(), cells_of(exam.responses, s, references, map, columns)});
    }
  }
  return map;
}

}  // namespace forensics
