# Times kmeans on examinees and on items, and psych::fa, with the zRTs already
# in memory. Argument: a CSV of examinee, item and zRT. Prints their seconds.
long <- scan(commandArgs(trailingOnly = TRUE), list("", "", 0), sep = ",",
             quiet = TRUE)
examinee <- match(long[[1]], unique(long[[1]]))
item <- match(long[[2]], unique(long[[2]]))
zrts <- matrix(NA_real_, max(examinee), max(item))
zrts[cbind(examinee, item)] <- long[[3]]
rm(long)
complete <- na.omit(zrts)
by_item <- t(complete)

invisible(lapply(c("psych", "GPArotation"), loadNamespace))
seconds <- function(work) system.time(suppressWarnings(work))[["elapsed"]]
set.seed(1)
cat(
  seconds(kmeans(complete, 2, nstart = 25)),
  seconds(kmeans(by_item, 2, nstart = 25)),
  seconds(psych::fa(zrts, 2, fm = "pa", rotate = "promax", scores = "none")),
  "\n"
)
