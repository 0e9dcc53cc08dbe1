#include "data/rows.hpp"

namespace forensics {
namespace {

using Scores = std::vector<std::int8_t>;

// One examinee, with an item for each value.
std::vector<TextRow> rows_of(std::string TextRow::*column, const std::vector<std::string>& values) {
  std::vector<TextRow> rows;
  for (const std::string& value : values)
    rows.emplace_back(TextRow{"a", concat(rows.size())}).*column = value;
  return rows;
}

std::vector<TextRow> scored(const std::vector<std::string>& scores) {
  return rows_of(&TextRow::score, scores);
}
std::vector<TextRow> chosen(const std::vector<std::string>& options) {
  return rows_of(&TextRow::choice, options);
}

Layout keyed(const std::vector<std::vector<std::string>>& keys) {
  Layout layout;
  layout.has_score = false;
  layout.has_choice = true;
  for (std::size_t item = 0; item < keys.size(); ++item) layout.item_rules[concat(item)].key = keys[item];
  return layout;
}

TEST(Scoring, ReadsTheUsualSpellings) {
  EXPECT_EQ(
      build(scored({" 1 ", "1.00", "TRUE", "t", "0", "-0", "False", "", "NA", "."})).exam.responses.score,
      (Scores{1, 1, 1, 1, 0, 0, 0, -1, -1, -1}));
  EXPECT_EQ(build(scored({"Y", "N"})).exam.responses.score, (Scores{1, 0}));
}

TEST(Scoring, NeverReadsAnUndeclaredCodeAsAScore) {
  for (const char* value : {"9", "-1", "0.5", "2", "omit", "inf", "1.0000000001"}) {
    EXPECT_EQ(refusal(scored({value})), concat("score must be 0, 1 or null: The score is \"", value,
                                               "\" for examinee \"a\", item \"0\"."));
  }
  EXPECT_TRUE(refusal(scored({"N", "1"})).starts_with("score \"N\" is ambiguous"));
}

TEST(Scoring, KeepsTheKindsOfMissingApart) {
  Layout layout;
  layout.omitted_codes = {"9"};
  layout.not_reached_codes = {"99", "n"};
  layout.not_presented_codes = {"-1"};
  const LoadedExam loaded = build(scored({"99", "9.0", "N", "-1", "1"}), layout);
  EXPECT_EQ(loaded.exam.responses.item, (std::vector<std::uint32_t>{1, 4}));
  EXPECT_EQ(loaded.exam.responses.score, (Scores{kUnanswered, 1}));
  EXPECT_EQ(loaded.exam.item_names.size(), 5);
  EXPECT_EQ(count_of(loaded, "omitted item"), 1);
  EXPECT_EQ(count_of(loaded, "item not reached"), 2);
  EXPECT_EQ(count_of(loaded, "item not presented"), 1);
}

TEST(Scoring, OnlyFullCreditIsCorrect) {
  Layout layout;
  layout.max_score = 2;
  layout.item_rules["3"].max_score = 0.3;
  const Responses responses = build(scored({"0.5", "1", "2", "0.3"}), layout).exam.responses;
  EXPECT_EQ(responses.score, (Scores{0, 0, 1, 1}));
  EXPECT_EQ(responses.points, (std::vector<float>{0.5, 1, 2, 0.3F}));
  EXPECT_TRUE(refusal(scored({"2.5"}), layout).starts_with("score must be between 0 and 2"));
  EXPECT_TRUE(refusal(scored({"0", "0", "0", "1"}), layout).starts_with("score must be between 0 and 0.3"));
}

TEST(Scoring, PartialCreditOnOneItemAllowsNoneOnAnother) {
  Layout layout;
  layout.item_rules["0"].max_score = 2;
  EXPECT_TRUE(refusal(scored({"0.5", "0.5"}), layout).starts_with("score must be 0, 1 or null"));
}

TEST(Scoring, ScoresOptionsByTheKey) {
  const Layout layout = keyed({{"A"}, {"b"}, {"A", "C"}, {"D"}});
  EXPECT_EQ(build(chosen({" a", "C", "c", ""}), layout).exam.responses.score, (Scores{1, 0, 1, -1}));
  EXPECT_TRUE(refusal(chosen({"A", "A", "A", "A", "A"}), layout).starts_with("item has no key"));
}

TEST(Scoring, NeverScoresAnUndeclaredCodeAsAWrongOption) {
  EXPECT_TRUE(refusal(chosen({"9"}), keyed({{"A"}})).starts_with("choice is not an option"));
  EXPECT_TRUE(refusal(chosen({"9"}), keyed({{"4"}})).starts_with("choice is not an option"));
  EXPECT_TRUE(refusal(chosen({"-1"}), keyed({{"4"}})).starts_with("choice is not an option"));
  EXPECT_EQ(refusal(chosen({"5"}), keyed({{"1"}})), "accepted");
  EXPECT_EQ(refusal(chosen({"99"}), keyed({{"42"}})), "accepted") << "a numeric-entry item";
}

}  // namespace
}  // namespace forensics
