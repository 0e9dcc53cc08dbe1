#include "core/report/heat_map.hpp"

#include "pg/report/store_report.hpp"

namespace forensics::pg {

void store_report(const Run& run, const Exam& exam, const Analysis& analysis) {
  const std::vector<ItemReference> items = item_references(exam, analysis.sittings);
  const HeatMap map = heat_map(exam, analysis, items);

  TableWriter table = run.table("item_references", items.size());
  table.column("item", exam.item_names)
      .column("from_reference", [&](std::size_t j) { return items[j].from_reference; })
      .column("answers", [&](std::size_t j) { return items[j].answers; })
      .column("correct", [&](std::size_t j) { return items[j].correct; })
      .column("heat_band", map.band_of_item)
      .column("heat_column", map.column_of_item);
  for (const int score : {0, 1}) {
    const auto times = [&items, score](std::size_t j) { return items[j].log_times[score]; };
    const std::string prefix = score == 1 ? "right" : "wrong";
    table.column(prefix + "_mean", [=](std::size_t j) { return times(j).count > 0 ? times(j).mean : kNaN; })
        .column(prefix + "_sd", [=](std::size_t j) { return times(j).squares > 0 ? times(j).sd() : kNaN; });
  }
  table.insert();

  run.table("heat_map_rows", map.rows.size())
      .constant("timed", map.timed)
      .column("heat_row", [](std::size_t row) { return row; })
      .column("band", [&](std::size_t row) { return map.rows[row].band; })
      .column("band_size", [&](std::size_t row) { return map.rows[row].band_size; })
      .column("cells", [&](std::size_t row) { return map.rows[row].cells; })
      .insert();

  std::vector<std::size_t> suspects;
  for (std::size_t s = 0; s < analysis.sittings.size(); ++s) {
    if (is_suspect(analysis.sittings[s])) suspects.push_back(s);
  }
  keep_responses(run, exam, suspects);
}

}  // namespace forensics::pg
