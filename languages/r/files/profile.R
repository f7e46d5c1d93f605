# Runs the source as Rscript would, but leaves the console on standard input.

# R attaches its usual packages only after the profile. Its JIT compiler is set up later still,
# and crashes if it is turned on here.
.First.sys()

# R's own readline() reads nothing unless someone is at a terminal.
attach(
  list(readline = local(function(prompt = "") c(readLines(stdin(), 1), "")[1], baseenv())),
  name = "judge", warn.conflicts = FALSE
)

# The package `methods` is half of R's start, so it is loaded only when one of its names is used.
local(envir = new.env(parent = .BaseNamespaceEnv), {
  lazily <- function(name) delayedAssign(name, getExportedValue("methods", name), assign.env = as.environment("judge"))
  exports <- readRDS(file.path(.Library, "methods", "Meta", "nsInfo.rds"))$exports
  invisible(lapply(setdiff(exports, names(baseenv())), lazily))
})

# Golfers redefine even `(` and `{`, so no name here is looked up in their workspace.
local(envir = new.env(parent = .BaseNamespaceEnv), {
  code <- Sys.getenv("JUDGE_SOURCE")
  Sys.unsetenv(c("JUDGE_SOURCE", "R_PROFILE_USER"))
  source(code, print.eval = TRUE)
  quit("no")
})
