# Prints the fastest of PoissonBinomial's exact methods and its seconds a call.
# Reads the probabilities from standard input. Arguments: the count k, and the number of calls to time.
arguments <- commandArgs(trailingOnly = TRUE)
p <- scan("stdin", quiet = TRUE)
k <- as.integer(arguments[1])
calls <- as.integer(arguments[2])

# The other methods are quadratic, and far behind at these sizes.
methods <- if (length(p) > 10000) "DivideFFT" else c("DivideFFT", "Convolve")
if (length(p) <= 1000) methods <- c(methods, "Characteristic", "Recursive")

upper_tail <- PoissonBinomial::ppbinom
seconds <- sapply(methods, function(method) {
  min(replicate(3, {
    start <- Sys.time()
    for (call in seq_len(calls)) upper_tail(k - 1, p, method = method, lower.tail = FALSE)
    as.numeric(Sys.time() - start, units = "secs") / calls
  }))
})
cat(names(which.min(seconds)), min(seconds), "\n")
