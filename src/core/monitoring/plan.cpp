#include "core/monitoring/plan.hpp"

#include <set>

namespace forensics {
namespace {

template <typename Part>
std::vector<Part> parts_of(const FrozenModel& model, const Names& names, Part FrozenModel::Item::*part) {
  std::vector<Part> parts;
  for (const std::string& name : names) {
    const auto found = model.items.find(name);
    parts.push_back(found == model.items.end() ? Part{} : found->second.*part);
  }
  return parts;
}

Mask mask_of(const Names& marked, const Names& names) {
  const std::set<std::string_view> set(marked.begin(), marked.end());
  Mask mask;
  for (const std::string& name : names) mask.push_back(set.contains(name));
  return mask;
}

}  // namespace

Calibration FrozenModel::calibration_of(const Names& names) const {
  Calibration whole = calibration;
  whole.items = parts_of(*this, names, &Item::parameters);
  return whole;
}

HonestModel FrozenModel::honest_model_of(const Names& names) const {
  HonestModel whole = honest;
  whole.scores.items = parts_of(*this, names, &Item::score);
  whole.times.items = parts_of(*this, names, &Item::time);
  return whole;
}

FrozenModel freeze(Calibration calibration, HonestModel honest, const Names& names) {
  honest.scores.items.resize(names.size());
  honest.times.items.resize(names.size());
  FrozenModel model;
  for (std::size_t j = 0; j < names.size(); ++j)
    model.items[names[j]] = {calibration.items[j], honest.scores.items[j], honest.times.items[j]};
  calibration.items.clear();
  honest.scores.items.clear();
  honest.times.items.clear();
  model.calibration = std::move(calibration);
  model.honest = std::move(honest);
  return model;
}

Block WatchedList::block_of(const Names& names) const {
  Block block = block_of_list(mask_of(items, names), effect, user_share);
  block.null_location = null_location;
  block.null_scale = null_scale;
  block.null = std::make_from_tuple<Student>(null);
  return block;
}

void WatchedList::learn_from(const Block& block) {
  effect = block.effect;
  user_share = block.user_share[0];
  null_location = block.null_location;
  null_scale = block.null_scale;
  null = {block.null.location, block.null.scale, block.null.degrees_of_freedom};
}

bool WatchedList::overlaps(const WatchedList& other) const {
  const std::size_t shared = std::ranges::count(mask_of(items, other.items), 1);
  return shared > 0 && 2 * shared >= std::min(items.size(), other.items.size());
}

WatchedList list_of(const Block& block, const Names& names) {
  WatchedList list;
  for (std::size_t j = 0; j < names.size(); ++j) {
    if (block.lists(j)) list.items.push_back(names[j]);
  }
  list.learn_from(block);
  return list;
}

}  // namespace forensics
