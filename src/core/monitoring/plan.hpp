// What a monitor asks of the servers that hold the responses. Items go by name, since each server numbers
// only those that it has.
#pragma once

#include <map>
#include <string>

#include "core/leaks/block.hpp"
#include "core/monitoring/learned_options.hpp"
#include "core/rings/supplied_keys.hpp"

namespace forensics {

using Names = std::vector<std::string>;

// A calibration and the honest model that goes with it.
struct FrozenModel {
  static constexpr int kMembers = 3;
  struct Item {
    static constexpr int kMembers = 3;
    ItemParameters parameters;
    ItemScoreModel score;
    ItemTimeModel time;
  };

  // Both without their items.
  Calibration calibration;
  HonestModel honest;
  std::map<std::string, Item> items;

  // For these items in this order. Those that it does not know have no parameters.
  Calibration calibration_of(const Names& names) const;
  HonestModel honest_model_of(const Names& names) const;
};

FrozenModel freeze(Calibration calibration, HonestModel honest, const Names& names);

// Items that may be known, with all that it takes to judge one sitting on them.
struct WatchedList {
  static constexpr int kMembers = 6;
  Names items;
  Effect effect = kUsualEffect;
  float user_share = kUsualUserShare;
  ListScores null_location{};
  ListScores null_scale{1, 1};
  std::array<double, 3> null{0, 1, Student::kCautiousTail};

  Block block_of(const Names& names) const;
  // Takes all but the items from a block.
  void learn_from(const Block& block);
  // Whether half of the shorter list is on the other.
  bool overlaps(const WatchedList& other) const;
};

WatchedList list_of(const Block& block, const Names& names);

enum class Role : std::uint8_t {
  kSkipped,
  kOpen,      // in the look-back window: it will be read again
  kSettling,  // read for the last time
};

struct Assignment {
  static constexpr int kMembers = 5;
  std::uint32_t number = 0;  // in the merged roster
  Role role = Role::kSkipped;
  std::int32_t day = 0;
  bool is_fresh = false;   // new or changed
  bool is_recent = false;  // enough to count in the test of single items
};

enum class Task : std::uint8_t {
  kRawExcerpts,
  kRapidMargins,
  kUsableExcerpts,
  kLists,  // only test the sittings on the lists
  kEverything,
};

struct Plan {
  static constexpr int kMembers = 10;
  Task task = Task::kEverything;
  Names items{};  // of the whole exam, in its order; answers number items by it
  FrozenModel model{};
  std::vector<WatchedList> lists{};
  std::vector<double> monitored_after{};       // by item: sittings up to then are its baseline
  std::map<std::string, double> retired_at{};  // responses after then are set aside
  std::vector<WrittenEntry> leaked_keys{};
  LearnedOptions options{};
  std::vector<Assignment> sittings{};         // one for each entry of the roster
  std::vector<std::int64_t> rapid_margins{};  // by item, over all servers; empty if there is only one
};

}  // namespace forensics
