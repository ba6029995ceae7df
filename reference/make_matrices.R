# Writes matrices.txt to standard output: some trials, and R's model matrix on them for each formula.
# A line is a column. Its tab-separated fields are the formula (empty for the trials), the name, and the cells.

trials <- expand.grid(phase = c("transfer", "study", "test"), pace = c("speed", "accuracy"), list = c(10, 2, 9),
                      stringsAsFactors = FALSE)
trials$load <- (seq_len(nrow(trials)) * 7) %% 11 / 2 + 1
formulas <- c(
  "1", "phase", "load", "list", "factor(list)", "trial", "log(trial)", "scale(load)", "scale(log(load))",
  "0 + phase", "phase - 1", "0 + factor(list)", "0 + load", "0 + load + phase", "0 + phase + pace",
  "phase + log(trial)", "phase + phase", "load:trial", "phase:load", "load + phase:load", "phase + phase:load",
  "phase * load", "phase * pace", "phase + pace + phase:pace", "phase * pace * factor(list)", "0 + phase:pace",
  "0 + phase * pace", "0 + phase * load", "0 + phase:load", "phase * pace:load",
  "phase + phase:pace", "0 + phase + phase:pace", "phase:load + phase:pace:load"
)

write_columns <- function(formula, columns) {
  for (name in colnames(columns)) writeLines(paste(c(formula, name, as.character(columns[, name])), collapse = "\t"))
}

write_columns("", trials)
trials$trial <- seq_len(nrow(trials))
for (formula in formulas) write_columns(formula, model.matrix(as.formula(paste("~", formula)), trials))
