// Tests every sitting on a list of items that was not sought among the sittings: a tip, or items that
// were flagged one by one.
#pragma once

#include "core/analysis/evidence.hpp"
#include "core/honest/honest_model.hpp"

namespace forensics {

// `description` names the items in reasons.
Evidence item_list_evidence(std::string name, std::string description, const Responses& responses,
                            const HonestModel& model, const Mask& items);

}  // namespace forensics
