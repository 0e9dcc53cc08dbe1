# Times TAM and mirt on the 2PL, with the responses already in memory.
# Arguments: a CSV of examinee, item and score, and a CSV of our item, a and intercept.
# Prints their seconds, and how far our log-likelihood exceeds the better of theirs.
files <- commandArgs(trailingOnly = TRUE)
long <- read.csv(files[1])
ours <- read.csv(files[2])
examinee <- factor(long$examinee)
scores <- matrix(NA_integer_, nlevels(examinee), nrow(ours))
colnames(scores) <- paste0("item", ours$item)
scores[cbind(as.integer(examinee), match(long$item, ours$item))] <- long$score

# Each program reports its likelihood on its own grid, so all three are
# evaluated here on one that is finer than any posterior.
log_likelihood <- function(slope, intercept) {
  nodes <- seq(-7, 7, by = 0.05)
  logits <- outer(slope, nodes) + intercept
  right <- !is.na(scores) & scores == 1
  wrong <- !is.na(scores) & scores == 0
  by_node <- right %*% plogis(logits, log.p = TRUE) +
    wrong %*% plogis(-logits, log.p = TRUE)
  peak <- apply(by_node, 1, max)
  sum(peak + log(exp(by_node - peak) %*% (dnorm(nodes) * 0.05)))
}

invisible(lapply(c("TAM", "mirt"), loadNamespace))
tam_time <- system.time(tam <- TAM::tam.mml.2pl(scores, verbose = FALSE))
mirt_time <- system.time(fit <- mirt::mirt(scores, 1, "2PL", verbose = FALSE))
mirt_items <- mirt::coef(fit, simplify = TRUE)$items

lead <- log_likelihood(ours$a, ours$intercept) - max(
  log_likelihood(tam$B[, 2, 1], tam$AXsi[, 2]),
  log_likelihood(mirt_items[, "a1"], mirt_items[, "d"])
)
cat(tam_time[["elapsed"]], mirt_time[["elapsed"]], sprintf("%+.2g\n", lead))
