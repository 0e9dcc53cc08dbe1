# Recomputes the descriptive analyses, and prints TAP.
# Arguments: for each exam, a directory of our results.
tests <- 0
agree <- function(exam, what, ours, theirs, tolerance) {
  gap <- max(abs(ours - theirs), na.rm = TRUE)
  passed <- all(is.na(ours) == is.na(theirs)) && gap <= tolerance
  tests <<- tests + 1
  cat(if (passed) "ok" else "not ok", tests, "-", basename(exam), what,
      sprintf("(largest gap %.1e)\n", gap))
}

ours <- function(exam, name) {
  read.csv(file.path(exam, paste0(name, ".csv")))
}

check_zrts <- function(exam, long) {
  standardise <- function(x, centre, spread) {
    reference <- ifelse(long$is_reference == "t", x, NA)
    by_cell <- function(f) {
      ave(reference, paste(long$item, long$score),
          FUN = function(cell) f(cell, na.rm = TRUE))
    }
    (x - by_cell(centre)) / ifelse(by_cell(spread) > 0, by_cell(spread), NA)
  }
  agree(exam, "zRTs", long$zrt, standardise(log(long$rt), mean, sd), 1e-5)
  agree(exam, "robust square-root zRTs", ours(exam, "robust")$zrt,
        standardise(sqrt(long$rt), median, mad), 1e-5)
}

check_tests <- function(exam, long) {
  timed <- long[!is.na(long$rt), ]
  times <- split(timed$rt, list(timed$item, timed$is_reference))
  transforms <- list(log = log, sqrt = sqrt, inverse = function(x) 1 / x)
  normality <- ours(exam, "normality")
  theirs <- mapply(function(item, name) {
    test <- shapiro.test(transforms[[name]](times[[paste0(item, ".t")]]))
    c(test$statistic, log(test$p.value))
  }, normality$item, normality$transform)
  agree(exam, "Shapiro-Wilk W", normality$w, theirs[1, ], 1e-7)
  agree(exam, "Shapiro-Wilk log p", log(normality$p_value), theirs[2, ], 1e-4)

  ks <- ours(exam, "ks")
  for (alternative in c("two.sided", "greater")) {
    theirs <- sapply(ks$item, function(item) {
      test <- suppressWarnings(ks.test(
        times[[paste0(item, ".f")]], times[[paste0(item, ".t")]],
        alternative = alternative
      ))
      c(test$statistic, test$p.value)
    })
    prefix <- if (alternative == "greater") "lower_" else ""
    # R ends the two-sided series early, at an error of up to 4e-5.
    agree(exam, paste("Kolmogorov-Smirnov", alternative),
          t(ks[paste0(prefix, c("statistic", "p_value"))]), theirs, 5e-5)
  }
}

check_clusters <- function(exam, name, cases, k) {
  found <- ours(exam, paste0(name, "_", k))
  cases <- cases[as.character(found[[1]]), ]
  set.seed(1)
  theirs <- kmeans(cases, k, iter.max = 100, nstart = 25)
  what <- paste(k, "clusters of", name)
  # Restarts differ, so either side may find the better optimum.
  agree(exam, paste(what, "fit as well"),
        max(sum(found$squared_distance) / theirs$tot.withinss, 1), 1, 1e-4)
  polished <- kmeans(cases, rowsum(cases, found$cluster) /
                       tabulate(found$cluster))
  agree(exam, paste(what, "are left alone by R"),
        found$cluster, polished$cluster, 0)
  agree(exam, paste(what, "have R's sum of squares"),
        sum(found$squared_distance) / polished$tot.withinss, 1, 1e-6)
  if (k == 2) {
    agree(exam, paste("principal components of", name),
          abs(cbind(found$pc1, found$pc2)), abs(prcomp(cases)$x[, 1:2]), 1e-3)
  }
}

check_factors <- function(exam, zrts) {
  correlations <- cor(zrts, use = "pairwise")
  found <- ours(exam, "correlations")
  pairs <- cbind(as.character(found$item), as.character(found$other_item))
  agree(exam, "correlations", found$correlation, correlations[pairs], 1e-6)
  for (k in 1:3) {
    found <- ours(exam, paste0("factors_", k))
    theirs <- psych::fa(correlations, k, fm = "pa", rotate = "promax",
                        min.err = 1e-9, max.iter = 1000)
    cells <- cbind(match(found$item, colnames(zrts)), found$factor)
    agree(exam, paste("loadings on", k, "factors"),
          found$loading, unclass(theirs$loadings)[cells], 1e-4)
    agree(exam, paste("variance of", k, "factors"), found$variance_explained,
          theirs$Vaccounted["Proportion Var", found$factor], 1e-5)
    if (k > 1) {
      first <- gsub("[{}]", "", found$factor_correlations[1])
      agree(exam, paste("correlations of", k, "factors"),
            scan(text = first, sep = ",", quiet = TRUE), theirs$Phi[1, ], 1e-4)
    }
  }
}

for (exam in commandArgs(trailingOnly = TRUE)) {
  long <- ours(exam, "zrts")
  zrts <- tapply(long$zrt, long[c("examinee", "item")], sum)
  complete <- na.omit(zrts)
  check_zrts(exam, long)
  check_tests(exam, long)
  check_clusters(exam, "examinees", complete, 2)
  check_clusters(exam, "examinees", complete, 3)
  check_clusters(exam, "items", t(complete), 2)
  check_factors(exam, zrts)
}
cat("1..", tests, "\n", sep = "")
