# Loads function.r, finds its function, and calls it for each request; see docs/harnesses.md.
#
# Golfers redefine even `(` and `{`, so no name here is looked up in their workspace.

local(envir = new.env(parent = .BaseNamespaceEnv), {
  workspace <- globalenv()

  # JSON is R but for these tokens, where they stand outside strings.
  tokens <- c("[[{]" = "list(", "[]}]" = ")", ":" = "=", true = "TRUE", false = "FALSE", null = "NA")
  outside_strings <- paste0('"(?:[^"\\\\]++|\\\\.)*+"(*SKIP)(*FAIL)|', names(tokens))

  from_json <- function(json) {
    for (i in if (grepl("[:a-z]", json, perl = TRUE)) seq_along(tokens) else 1:2) {
      json <- gsub(outside_strings[i], tokens[[i]], json, perl = TRUE)
    }
    eval(str2lang(json), baseenv())
  }

  # A list becomes a vector, a matrix or an array if its items allow that, and `form` does.
  in_form <- function(value, form) {
    if (!is.list(value) || form == "nested") return(value)
    if (!length(value)) return(if (form != "null") numeric())
    is_pair <- function(x) form == "complex" && is.list(x) && length(x) == 2 && all(vapply(x, is.numeric, NA))
    if (is_pair(value)) return(complex(real = value[[1]], imaginary = value[[2]]))
    items <- lapply(value, in_form, form)
    is_list <- vapply(value, function(item) is.list(item) && !is_pair(item), NA)
    is_alike <- function(property) length(unique(lapply(items, property))) == 1
    if (!is.atomic(items[[1]]) || !is_alike(mode)) return(items)
    if (!any(is_list)) return(if (form == "array") array(unlist(items)) else unlist(items))
    shape <- function(item) if (is.array(item)) dim(item) else length(item)
    if (form == "lists" || !all(is_list) || !is_alike(shape) || !length(items[[1]])) return(items)
    array(do.call(rbind, lapply(items, c)), c(length(items), shape(items[[1]])))
  }

  quoted <- function(text) {
    text <- iconv(enc2utf8(text), "UTF-8", "UTF-8", sub = "\ufffd")
    text <- gsub('(["\\\\])', "\\\\\\1", text, perl = TRUE)
    for (code in if (any(grepl("[\001-\037]", text, perl = TRUE))) 1:31) {
      text <- gsub(intToUtf8(code), sprintf("\\u%04x", code), text, fixed = TRUE)
    }
    sprintf('"%s"', text)
  }

  # The JSON of each item of a vector.
  scalars <- function(x) {
    if (is.raw(x) || is.complex(x) && isTRUE(all(Im(x) == 0))) x <- as.numeric(x)
    json <- if (is.logical(x)) {
      c("false", "true")[x + 1]
    } else if (is.numeric(x)) {
      x <- as.numeric(x) + 0
      digits <- 15L + 2L * (is.finite(x) & signif(x, 15) != x)
      is_whole <- is.finite(x) & x == trunc(x)
      sub("Inf", "Infinity", sprintf(c("%.*g", "%.*f")[is_whole + 1], digits * !is_whole, x), fixed = TRUE)
    } else if (is.complex(x)) {
      sprintf('"%s%s%si"', scalars(Re(x)), ifelse(Im(x) < 0, "-", "+"), scalars(abs(Im(x))))
    } else {
      quoted(as.character(x))
    }
    replace(json, is.na(x), "null")
  }

  # The first index varies fastest in `cells`, and is the outermost in the JSON.
  nest <- function(cells, sizes) {
    if (length(sizes) > 1) {
      row <- function(i) nest(cells[seq.int(i, by = sizes[1], length.out = prod(sizes[-1]))], sizes[-1])
      cells <- vapply(seq_len(sizes[1]), row, "")
    }
    paste0("[", paste(cells, collapse = ","), "]")
  }

  as_json <- function(x) {
    if (is.null(x)) return("[]")
    if (inherits(x, c("bigz", "bigq"))) x <- as.character(x)
    if (is.data.frame(x)) return(nest(unlist(lapply(x, scalars)), dim(x)))
    if (is.list(x)) return(nest(vapply(unclass(x), as_json, ""), dim(x)))
    if (!is.atomic(x)) x <- deparse(x)
    if (length(x) == 1) scalars(x) else nest(scalars(x), dim(x))
  }

  as_map <- function(x) {
    members <- sprintf("%s:%s", quoted(as.character(names(x))), vapply(as.list(x), as_json, ""))
    paste0("{", paste(members, collapse = ","), "}")
  }

  is_data <- function(x) if (is.list(x)) all(vapply(x, is_data, NA)) else is.null(x) || is.atomic(x)

  # How many arguments it requires, and how many it can take.
  arity <- function(f) {
    if (is.primitive(f)) return(c(0, Inf))
    parameters <- formals(f)
    is_dots <- names(parameters) == "..."
    is_bare <- vapply(parameters, identical, NA, quote(expr = ))
    # R's own functions test for arguments that are missing.
    required <- if (isNamespace(environment(f))) 0 else sum(is_bare & !is_dots)
    c(required, if (any(is_dots)) Inf else length(parameters))
  }

  refuse <- function(...) stop(errorCondition(sprintf(...), class = "refusal"))

  apply_to <- function(f, arguments, curry) {
    takes <- arity(f)
    count <- min(length(arguments), if (curry) max(takes[1], 1) else takes[2])
    result <- withVisible(do.call(f, arguments[seq_len(count)], envir = workspace))
    if (count == length(arguments)) return(result)
    if (!is.function(result$value)) refuse("the function takes %d of the %d arguments", count, length(arguments))
    apply_to(result$value, arguments[seq_along(arguments) > count], curry)
  }

  answer <- function(f, request) {
    arguments <- request[[1]]
    forms <- as.character(request[[2]])
    is_map <- any(endsWith(forms, "names"))
    if (is_map) forms <- sub(" ?names", "", forms)
    for (i in seq_along(arguments)) arguments[i] <- list(in_form(arguments[[i]], forms[i]))
    if (request[[6]]) options(expressions = 5e5)
    result <- apply_to(f, arguments, request[[5]])
    value <- result$value
    if (is.function(value)) return('{"curried":true}')
    # NULL is also the empty vector, but not where `cat` or a loop leaves it.
    if (is.null(value) && !result$visible) return("{}")
    flags <- tolower(c(is.atomic(value) && isTRUE(as.logical(value[1])), is_data(value)))
    json <- if (is_map && length(names(value)) == length(value)) as_map(value) else as_json(value)
    sprintf('{"returned":%s,"truthy":%s,"data":%s}', json, flags[1], flags[2])
  }

  failure <- function(error) {
    if (inherits(error, "refusal")) return(sprintf('{"refused":%s}', quoted(conditionMessage(error))))
    cat("Error: ", conditionMessage(error), "\n", sep = "", file = stderr())
    '{"raised":true}'
  }

  # The last anonymous function, or else the first function of the ranking.
  choose <- function(code, values) {
    target <- function(line) {
      is_assignment <- is.call(line) && deparse(line[[1]])[1] %in% c("=", "<-", "<<-")
      if (is_assignment) as.character(line[[2]])[1] else ""
    }
    places <- match(vapply(code, target, ""), c("", strsplit(Sys.getenv("JUDGE_RANKING"), " ")[[1]]))
    Find(is.function, values[order(places, -seq_along(places))])
  }

  requests <- file("/dev/fd/3", "r", raw = TRUE)
  replies <- file("/dev/fd/4", "w", raw = TRUE)
  send <- function(line) {
    flush(stdout())
    writeLines(line, replies, useBytes = TRUE)
    flush(replies)
  }

  # The profile has called `source`, whose frame holds the path of this file.
  folder <- dirname(dynGet("ofile"))
  name <- Sys.getenv("JUDGE_FUNCTION")
  code <- as.list(parse(file.path(folder, "function.r"), keep.source = FALSE))
  results <- lapply(code, function(line) withVisible(eval(line, workspace)))
  f <- if (nzchar(name)) get0(name, workspace, "function", FALSE) else choose(code, lapply(results, `[[`, "value"))
  if (is.null(f)) {
    advice <- if (nzchar(name)) paste("named", name) else "(end it with one, such as \\(x)x+1)"
    send(sprintf('{"missing":%s}', quoted(paste("the source defines no function", advice))))
    quit("no")
  }
  if (nzchar(driver <- Sys.getenv("JUDGE_DRIVER"))) {
    scope <- list2env(list(f = f), parent = parent.env(workspace))
    f <- tryCatch(eval(str2expression(driver), scope), error = identity)
    if (!is.function(f)) {
      send(sprintf('{"driver":%s}', quoted(if (inherits(f, "error")) conditionMessage(f) else "it is no function")))
      quit("no")
    }
  }
  # R would have printed such a value, had it run the source as a program.
  shows_value <- any(vapply(results, function(result) result$visible && !is.function(result$value), NA))
  is_program <- shows_value || "commandArgs" %in% unlist(lapply(code, all.names))
  takes <- arity(f)
  send(sprintf('{"required":%d,"most":%s,"program":%s}', takes[1], sub("Inf", "null", takes[2]), tolower(is_program)))
  while (length(request <- readLines(requests, 1, encoding = "UTF-8"))) {
    send(tryCatch(suppressWarnings(answer(f, from_json(request))), error = failure))
  }
})
