#include <map>

#include "core/common/random.hpp"
#include "data/rows.hpp"

namespace forensics {
namespace {

using Names = std::vector<std::string>;
using Scores = std::vector<std::int8_t>;

// Each of the examinees answers `length` of the items.
std::vector<TextRow> random_rows(Random& random, std::size_t examinees, std::size_t items,
                                 std::size_t length) {
  std::vector<TextRow> rows;
  for (std::size_t examinee = 0; examinee < examinees; ++examinee) {
    double position = 0;
    for (const std::uint32_t item : random.sample(items, length)) {
      rows.push_back({concat("candidate number ", examinee), concat(item), concat(random.index(2)),
                      std::exp(random.normal(4, 0.5)), concat(random.index(4)), "", ++position});
    }
  }
  std::vector<TextRow> shuffled;
  for (const std::uint32_t row : random.sample(rows.size(), rows.size())) shuffled.push_back(rows[row]);
  return shuffled;
}

Layout with_options_and_positions() {
  Layout layout;
  layout.has_choice = layout.has_position = true;
  return layout;
}

void expect_rows_survive(std::size_t items, std::size_t length) {
  Random random(items);
  std::vector<TextRow> rows = random_rows(random, 40, items, length);
  for (std::size_t item = 0; item < items; ++item)
    rows.push_back({"everything", concat(item), "1", 60, "1", "", item + 1.0});
  const Exam exam = build(rows, with_options_and_positions()).exam;
  const Responses& responses = exam.responses;

  std::map<std::pair<std::string, std::string>, TextRow> given;
  for (const TextRow& row : rows) given[{row.examinee, row.item}] = row;
  ASSERT_EQ(responses.size(), given.size());
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    for (std::uint32_t r = responses.begin(s); r < responses.end(s); ++r) {
      const std::uint32_t item = responses.item[r];
      const TextRow& row = given.at({exam.examinee_name(s), exam.item_names[item]});
      ASSERT_TRUE(r == responses.begin(s) || responses.item[r - 1] < item);
      ASSERT_EQ(std::tuple(concat(int{responses.score[r]}), exam.option_names[item][responses.choice[r]],
                           responses.position[r] + 1.0),
                std::tuple(row.score, row.choice, row.position));
      ASSERT_NEAR(responses.log_time[r], std::log(row.rt), 1e-6);
    }
  }
}

TEST(ExamBuilder, KeepsEveryValueWithItsRowInADenseDesign) { expect_rows_survive(150, 150); }

TEST(ExamBuilder, KeepsEveryValueWithItsRowInALargePool) { expect_rows_survive(8000, 5); }

TEST(ExamBuilder, RowOrderChangesNothing) {
  Random random(1);
  std::vector<TextRow> rows = random_rows(random, 50, 30, 20);
  const LoadedExam one = build(rows, with_options_and_positions());
  std::ranges::reverse(rows);
  const LoadedExam other = build(rows, with_options_and_positions());
  const auto contents = [](const LoadedExam& loaded) {
    const Responses& responses = loaded.exam.responses;
    return std::tie(responses.start, responses.item, responses.score, responses.log_time, responses.choice,
                    responses.position, loaded.exam.examinee_names, loaded.exam.option_names, loaded.digest);
  };
  EXPECT_TRUE(contents(one) == contents(other));
}

TEST(ExamBuilder, DigestNoticesEachKindOfChange) {
  const std::vector<TextRow> rows{
      {"a", "1", "1", 20, "A", "", 1}, {"a", "2", "0", 30, "B", "", 2}, {"b", "1", "0", 40, "C", "", 1}};
  const LoadedExam before = build(rows, with_options_and_positions());
  for (const TextRow& changed : std::vector<TextRow>{{"c", "1", "1", 20, "A", "", 1},
                                                     {"a", "3", "1", 20, "A", "", 1},
                                                     {"a", "1", "0", 20, "A", "", 1},
                                                     {"a", "1", "1", 20.001, "A", "", 1},
                                                     {"a", "1", "1", 20, "D", "", 1},
                                                     {"a", "1", "1", 20, "A", "", 3}}) {
    const LoadedExam after = build({changed, rows[1], rows[2]}, with_options_and_positions());
    EXPECT_NE(after.digest, before.digest);
    EXPECT_EQ(after.sitting_digests[1], before.sitting_digests[1]) << "b's rows did not change";
  }
}

TEST(ExamBuilder, UnusableTimesAreMissingAndCounted) {
  const LoadedExam loaded = build({{"a", "1", "1", 0},
                                   {"a", "2", "1", -3},
                                   {"a", "3", "1", NAN},
                                   {"a", "4", "1", 1e300},
                                   {"a", "5", "", 30}});
  for (std::size_t r = 0; r < 5; ++r) EXPECT_FALSE(loaded.exam.responses.timed(r));
  for (const char* problem :
       {"zero time", "negative time", "missing time", "infinite time", "omitted item"}) {
    EXPECT_EQ(count_of(loaded, problem), 1) << problem;
  }
}

TEST(ExamBuilder, RowsWithoutAnswersNeedNoIds) {
  const LoadedExam loaded = build({{"a", "1"}, {"", "", ""}, {"absent", "", ""}});
  EXPECT_EQ(loaded.exam.examinee_names, (Names{"a", "absent"}));
  EXPECT_EQ(count_of(loaded, "empty row"), 2);
  EXPECT_EQ(count_of(loaded, "sitting without answers"), 1);
  EXPECT_EQ(refusal({{"", "7"}}), "a response has no examinee: It is to item \"7\".");
  EXPECT_EQ(refusal({{"a", " "}}), "a response has no item: It belongs to examinee \"a\".");
}

TEST(ExamBuilder, NoRowsMakeAnEmptyExam) { EXPECT_EQ(build({}).exam.responses.sitting_count(), 0); }

TEST(ExamBuilder, RetakesAreAdjacentAndInOrderOfDateThenName) {
  Layout layout;
  layout.has_attempt = layout.has_taken_at = true;
  const Exam exam = build({{.examinee = "b", .item = "1", .attempt = "10"},
                           {.examinee = "a", .item = "1", .attempt = "autumn", .taken_at = 200},
                           {.examinee = "b", .item = "1", .attempt = "2"},
                           {.examinee = "a", .item = "1", .attempt = "spring", .taken_at = 100}},
                          layout)
                        .exam;
  EXPECT_EQ(exam.attempt_names, (Names{"spring", "autumn", "2", "10"}));
  EXPECT_EQ(exam.examinee, (std::vector<std::uint32_t>{0, 0, 1, 1}));
}

TEST(ExamBuilder, RefusesDuplicates) {
  EXPECT_EQ(refusal({{"a", "1"}, {"a", "2"}, {" a", "1"}}),
            "duplicate responses: There is more than one row for examinee \"a\", item \"1\".");
}

TEST(ExamBuilder, VisitsAddTheirTimesAndKeepTheLastAnswer) {
  Layout layout;
  layout.has_visit = true;
  const auto visit = [](const char* item, const char* score, double rt, double number) {
    return TextRow{.examinee = "a", .item = item, .score = score, .rt = rt, .visit = number};
  };
  const Responses responses = build({visit("1", "", 5, 3), visit("1", "1", 10, 2), visit("1", "0", 20, 1),
                                     visit("2", "1", NAN, 1), visit("2", "0", 2, 2)},
                                    layout)
                                  .exam.responses;
  EXPECT_EQ(responses.score, (Scores{1, 0}));
  EXPECT_FLOAT_EQ(responses.log_time[0], std::log(35.0F));
  EXPECT_FALSE(responses.timed(1)) << "two seconds of an unknown total would look fast";
  EXPECT_TRUE(refusal({visit("1", "1", 5, 1), visit("1", "1", 5, 1)}, layout).starts_with("duplicate"));
}

TEST(ExamBuilder, PositionsBecomeRanks) {
  const auto at = [](const char* item, double position) {
    return TextRow{.examinee = "a", .item = item, .position = position};
  };
  const Responses responses =
      build({at("1", NAN), at("2", 30), at("3", 10), at("4", 10)}, with_options_and_positions())
          .exam.responses;
  EXPECT_EQ(responses.position, (std::vector<std::uint16_t>{3, 2, 0, 1}));
  EXPECT_TRUE(responses.choice.empty()) << "no row has an option";
}

TEST(ExamBuilder, FreeResponsesAreNotOptions) {
  std::vector<TextRow> rows{{"0", "choice", "1", 30, "B"}};
  for (int k = 0; k < 300; ++k) rows.push_back({concat(k), "essay", "1", 30, concat("answer ", k)});
  const LoadedExam loaded = build(rows, with_options_and_positions());
  EXPECT_EQ(loaded.exam.option_names, (std::vector<Names>{{"B"}, {}}));
  EXPECT_EQ(std::ranges::count(loaded.exam.responses.choice, kNoChoice), 300);
  EXPECT_EQ(count_of(loaded, "item with over 250 options"), 1);
}

TEST(ExamBuilder, KnownItemsAreMatchedByName) {
  Layout layout;
  layout.known_items = {"10", "retired"};
  const LoadedExam loaded = build({{"a", "10"}, {"a", "9"}}, layout);
  EXPECT_EQ(loaded.known_items, (Mask{0, 1}));
  EXPECT_EQ(count_of(loaded, "declared item not in the data"), 1);
  EXPECT_TRUE(refusal({{"a", "q10"}}, layout).starts_with("none of the known items"));
}

}  // namespace
}  // namespace forensics
