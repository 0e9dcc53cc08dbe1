#include "core/detectors/item_list.hpp"

#include "core/detectors/leak_evidence.hpp"

namespace forensics {

Evidence item_list_evidence(std::string name, std::string description, const Responses& responses,
                            const HonestModel& model, const Mask& items) {
  Block block = block_of_list(items, kUsualEffect, kUsualUserShare);
  judge_sittings(
      block, responses, [&](std::size_t /*sitting*/) -> const HonestModel& { return model; },
      Mask(responses.sitting_count(), 1));
  std::vector<double> log_p;
  for (const SittingOnList& sitting : block.sittings) {
    log_p.push_back(sitting.answers > 0 ? block.null.log_upper_tail(sitting.z) : kNaN);
  }
  return {.name = std::move(name),
          .log_p = std::move(log_p),
          .explain = [sittings = std::move(block.sittings), description = std::move(description)](
                         std::size_t s) { return describe_use(sittings[s], description); }};
}

}  // namespace forensics
