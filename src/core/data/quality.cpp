#include "core/data/quality.hpp"

#include <tuple>
#include <utility>

#include "core/data/cells.hpp"

namespace forensics {
namespace {

// The problem, and what was done about it.
std::pair<const char*, const char*> wording(Flaw flaw) {
  constexpr const char* kTimeDropped = "The time is treated as missing; the score is used.";
  constexpr const char* kUnseen = "The item counts as not seen.";
  switch (flaw) {
    case Flaw::kEmptyRow:
      return {"empty row", "The row is skipped."};
    case Flaw::kOmitted:
      return {"omitted item", "The item counts as seen but not answered; its time is not used."};
    case Flaw::kNotReached:
      return {"item not reached", kUnseen};
    case Flaw::kNotPresented:
      return {"item not presented", kUnseen};
    case Flaw::kRepeatedVisit:
      return {"repeated visit", "The visits' times are added up, and the last answer is used."};
    case Flaw::kMissingTime:
      return {"missing time", "The score is used alone."};
    case Flaw::kZeroTime:
      return {"zero time", kTimeDropped};
    case Flaw::kNegativeTime:
      return {"negative time", kTimeDropped};
    case Flaw::kInfiniteTime:
      return {"infinite time", kTimeDropped};
    case Flaw::kMissingChoice:
      return {"score without an option", "The score is used; the response matches no one's option."};
    case Flaw::kMissingPosition:
      return {"missing position", "The item is placed at the end of its sitting."};
    case Flaw::kMissingDate:
      return {"sitting without a date", "The sitting is analysed without one."};
    case Flaw::kNoAnswers:
      return {"sitting without answers", "The sitting is listed as not assessable."};
    case Flaw::kDuplicateSitting:
      return {"sitting with all of another's scores and times",
              "It is a second record of that sitting, so its answers are left out."};
    case Flaw::kConstantItem:
      return {"item with one score for everyone", "The item is kept, though its scores tell no one apart."};
    case Flaw::kFreeResponseItem:
      return {"item with over 250 options", "Its scores and times are used, but not its options."};
    case Flaw::kUnknownItem:
      return {"declared item not in the data",
              "Its entry in known_items, answer_key or max_score is ignored."};
    case Flaw::kEmptyReference:
      return {"no reference sitting", "The analysis finds its own baseline."};
  }
  return {};
}

}  // namespace

std::vector<QualityFinding> QualityLog::findings() const {
  std::vector<QualityFinding> findings;
  for (std::size_t flaw = 0; flaw < findings_.size(); ++flaw) {
    if (findings_[flaw].count == 0) continue;
    QualityFinding& finding = findings.emplace_back(findings_[flaw]);
    const auto kind = static_cast<Flaw>(flaw);
    std::tie(finding.problem, finding.action) = wording(kind);
    finding.needs_whole_exam =
        kind == Flaw::kConstantItem || kind == Flaw::kUnknownItem || kind == Flaw::kEmptyReference;
  }
  return findings;
}

std::string describe_sitting(std::string_view examinee, std::string_view attempt) {
  return "examinee " + quote(examinee) + (attempt.empty() ? "" : ", attempt " + quote(attempt));
}

std::string describe_item(std::string_view item) { return "item " + quote(item); }

}  // namespace forensics
