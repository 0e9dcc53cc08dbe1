// Clusters and latent profiles of a registered exam.
#include "core/exploration/kmeans.hpp"
#include "core/exploration/latent_profiles.hpp"
#include "core/exploration/principal_components.hpp"

#include "pg/bridge/timestamp.hpp"
#include "pg/exploration/exploration.hpp"
#include "pg/workflow/table_writer.hpp"

namespace forensics::pg {
namespace {

// Calls emit(id, columns...) for each row of the matrix.
template <typename Emit>
Datum cluster(const Call& call, CaseMatrix cases, Emit emit) {
  const KMeansOptions options{call.required<std::int32_t>(1, "k"), call.required<std::int32_t>(2, "restarts"),
                              static_cast<std::uint64_t>(call.required<std::int64_t>(3, "seed"))};
  const std::vector<double> means = cases.row_means();
  cases.centre_columns();
  const std::vector<std::uint32_t> clusters = numbered_by_mean(kmeans(cases, options), means);
  const std::vector<double> distances = squared_distances(cases, clusters);
  const auto components = principal_components(cases, 2);
  for (std::size_t r = 0; r < cases.rows(); ++r) {
    emit(cases.row_ids[r], static_cast<std::int32_t>(clusters[r] + 1),
         static_cast<std::int32_t>(cases.row(r).values.size()), means[r], distances[r], components[0][r],
         components[1][r]);
  }
  return ResultSet::done();
}

CaseMatrix cases_of(const Call& call, const Exploration& data) {
  return data.cases(read_measure(call, 5), call.required<bool>(4, "complete_cases"));
}

LatentProfiles fit_profiles(const Call& call, CaseMatrix cases) {
  LatentProfiles fit = latent_profiles(
      std::move(cases), {call.required<std::int32_t>(1, "k"), call.argument<std::optional<double>>(2),
                         call.argument<std::optional<std::int32_t>>(5),
                         static_cast<std::uint64_t>(call.required<std::int64_t>(3, "seed"))});
  if (!fit.converged)
    warn("the latent profiles did not converge", "The data may hold fewer than k profiles.");
  return fit;
}

CaseMatrix profile_cases(const Call& call, const Exploration& data) {
  return data.cases(Measure::kZrt, call.required<bool>(4, "complete_cases"));
}

}  // namespace

SQL_FUNCTION(cluster_examinees) {
  const Exploration data(call);
  ResultSet rows(call);
  return cluster(call, cases_of(call, data), [&](std::uint32_t sitting, const auto&... columns) {
    rows.add(data.exam.examinee_name(sitting), unless_empty(data.exam.attempt_name(sitting)), columns...);
  });
}

SQL_FUNCTION(cluster_items) {
  const Exploration data(call);
  ResultSet rows(call);
  return cluster(call, cases_of(call, data).transposed(), [&](std::uint32_t item, const auto&... columns) {
    rows.add(data.exam.item_names[item], columns...);
  });
}

SQL_FUNCTION(latent_profiles) {
  const Exploration data(call);
  const Exam& exam = data.exam;
  CaseMatrix cases = profile_cases(call, data);
  const std::vector<std::uint32_t> sittings = cases.row_ids;
  const LatentProfiles fit = fit_profiles(call, std::move(cases));
  ResultSet rows(call);
  for (std::size_t r = 0; r < sittings.size(); ++r) {
    std::vector<double> chances(fit.profiles.size());
    std::ranges::transform(fit.profiles, chances.begin(),
                           [r](const Profile& p) { return p.probabilities[r]; });
    const auto likeliest = std::ranges::max_element(chances);
    rows.add(exam.examinee_name(sittings[r]), unless_empty(exam.attempt_name(sittings[r])),
             timestamp_of(exam.taken_at.empty() ? kNaN : exam.taken_at[sittings[r]]),
             static_cast<std::int32_t>(likeliest - chances.begin() + 1), *likeliest, chances);
  }
  return ResultSet::done();
}

SQL_FUNCTION(profile_means) {
  const Exploration data(call);
  CaseMatrix cases = profile_cases(call, data);
  const std::vector<std::uint32_t> items = cases.column_ids;
  const LatentProfiles fit = fit_profiles(call, std::move(cases));
  ResultSet rows(call);
  for (std::int32_t p = 0; p < std::ssize(fit.profiles); ++p) {
    for (std::size_t k = 0; k < items.size(); ++k) {
      rows.add(p + 1, fit.profiles[p].share, data.exam.item_names[items[k]], fit.profiles[p].means[k],
               std::sqrt(fit.variances[k]), fit.log_likelihood, fit.bic);
    }
  }
  return ResultSet::done();
}

}  // namespace forensics::pg
