# Prints published.csv: densities of the LBA and the diffusion from the package rtdists, in the columns of rules.csv.
cases <- expand.grid(time = c(0.2, 0.6, 1.5), chosen = c(0.5, 2.5), rival = c(0, 1.5), threshold = c(0.6, 1.2), spread = c(0.3, 1))
lba <- function(time, chosen, rival, threshold, spread) {
  rtdists::dLBA(time, 1, A = spread, b = threshold + spread, t0 = 0, mean_v = c(chosen, rival), sd_v = c(1, 1), silent = TRUE)
}
diffusion <- function(time, chosen, rival, threshold, spread) {
  rtdists::ddiffusion(time, "upper", a = 2 * threshold, v = chosen - rival, t0 = 0, sv = spread, precision = 8)
}
rows <- lapply(c("lba", "diffusion"), function(rule) cbind(rule, cases, log_density = log(do.call(mapply, c(get(rule), cases)))))
write.csv(do.call(rbind, rows), stdout(), quote = FALSE, row.names = FALSE)
