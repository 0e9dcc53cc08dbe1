#include "core/monitoring/excerpt.hpp"

#include "core/monitoring/archive.hpp"

namespace forensics {

std::vector<Excerpt::Answer> answers_of(const Responses& responses, std::size_t sitting,
                                        const std::vector<std::uint32_t>& places) {
  std::vector<Excerpt::Answer> answers;
  for (auto r = responses.begin(sitting); r < responses.end(sitting); ++r) {
    answers.push_back({places[responses.item[r]], responses.score[r], responses.log_time[r],
                       responses.points.empty() ? NAN : responses.points[r]});
  }
  return answers;
}

Responses responses_of(std::span<const Excerpt> excerpts, std::size_t item_count) {
  Responses responses;
  responses.item_count = item_count;
  append(excerpts, responses);
  return responses;
}

void append(std::span<const Excerpt> excerpts, Responses& responses) {
  for (const Excerpt& excerpt : excerpts) {
    for (const Excerpt::Answer& answer : excerpt.answers) {
      if (answer.item >= responses.item_count || std::abs(answer.score) > 1)
        reject_archive("It has an impossible answer.");
      if (!std::isnan(answer.points) || !responses.points.empty()) {
        responses.points.resize(responses.size(), NAN);
        responses.points.push_back(answer.points);
      }
      responses.item.push_back(answer.item);
      responses.score.push_back(answer.score);
      responses.log_time.push_back(answer.log_time);
    }
    responses.start.push_back(responses.size());
  }
}

}  // namespace forensics
