\\ Loads function.gp, finds its function, and calls it for each request; see docs/harnesses.md.
\\
\\ GP has one namespace, so every global name here starts with judge_.

judge_replace(text, old, new) = strjoin(strsplit(text, old), new);
judge_has(text, part) = #strsplit(text, part) > 1;
judge_refuse(why) = error("refused", why);

judge_utf8(code) =
{
  my(size = 1 + (code > 127) + (code > 2047) + (code > 65535));
  if (size == 1, return(Strchr(code)));
  Strchr(vector(size, i, (code >> (6 * (size - i))) % 64 + if (i > 1, 128, 256 - 2^(8 - size))));
}

\\ The text of a JSON string in which a backslash is never escaped by another.
judge_unescape(text) =
{
  my(parts = strsplit(text, "\\"), high = 0);
  for (i = 2, #parts,
    my(letters = Vec(parts[i]), code = Vecsmall(letters[1])[1], size = 1);
    if (letters[1] == "u",
      [code, size] = [eval(Str("0x", strjoin(letters[2..5]))), 5],
      foreach ([["b", 8], ["t", 9], ["n", 10], ["f", 12], ["r", 13]], pair, if (letters[1] == pair[1], code = pair[2])));
    if (high, [code, high] = [65536 + high % 1024 * 1024 + code % 1024, 0], code >> 10 == 54, high = code);
    parts[i] = Str(if (high, "", judge_utf8(code)), strjoin(letters[size + 1..#letters])));
  strjoin(parts);
}

judge_map(parts) = my(map = Map()); forstep (i = 1, #parts, 2, mapput(~map, parts[i], parts[i + 1])); map;

judge_is_map(value) = type(value) == "t_LIST" && iferr(mapisdefined(value, 0); #value, problem, 0);

\\ JSON is GP but for its escapes, its objects and its three words.
judge_respell(code) =
{
  foreach ([["true", "1"], ["false", "0"], ["null", "[]"], ["{", "judge_map(["], ["}", "])"], [":", ","]], pair,
    code = judge_replace(code, pair[1], pair[2]));
  code;
}

judge_from_json(json) =
{
  my(parts = strsplit(judge_replace(judge_replace(json, "\\\\", "\\u005c"), "\\\"", "\\u0022"), "\""));
  for (i = 1, #parts,
    parts[i] = if (i % 2,
      judge_respell(parts[i]),
      parts[i] == "", "\"\"",
      Str("Strchr(", Vec(Vecsmall(judge_unescape(parts[i]))), ")")));
  eval(strjoin(parts));
}

judge_fraction(pair) =
{
  if (#pair != 2 || apply(type, pair) != ["t_INT", "t_INT"] || pair[2] < 1 || gcd(pair) > 1,
    judge_refuse("this is no fraction in its lowest terms"));
  pair[1] / pair[2];
}

\\ An argument as one of the types that harness.toml offers, unless that would lose some of it.
judge_in_form(value, form) =
{
  if (type(value) == "t_STR" && form == "fraction",
    if (setminus(Set(Vec(value)), Set(Vec("-/0123456789"))), judge_refuse("this is no fraction"));
    return(judge_fraction(apply(eval, concat(strsplit(value, "/"), if (judge_has(value, "/"), [], ["1"]))))));
  if (form == "map" && judge_is_map(value),
    return(judge_map(concat([[eval(key), judge_in_form(mapget(value, key), form)] | key <- Vec(value)]))));
  if (type(value) != "t_VEC", return(value));
  if (form == "matrix",
    if (#Set(apply(length, value)) > 1, judge_refuse("a matrix has rows of one length"));
    return(if (#value, matrix(#value, #value[1], i, j, value[i][j]), [;])));
  if (#value && type(value[1]) == "t_VEC" || form == "fraction" || form == "map", return([judge_in_form(item, form) | item <- value]));
  if (form == "polynomial" && #value && !value[1], judge_refuse("a polynomial has no leading zero"));
  if (form == "column", value~,
    form == "complex" && #value == 2, value[1] + value[2] * I,
    form == "pairs" || form == "rational" && #value == 2, judge_fraction(value),
    form == "polynomial", Pol(value),
    form == "set", Set(value),
    form == "small", Vecsmall(value),
    value);
}

judge_quote(text) =
{
  my(escape = code -> if (code < 32 || code == 34 || code == 92, Strprintf("\\u%04x", code), Strchr(code)));
  Str("\"", strjoin(apply(escape, Vec(Vecsmall(text)))), "\"");
}

judge_decimal(number) =
{
  if (type(number) == "t_INT", Str(number), judge_replace(judge_replace(Strprintf("%.38g", number), " ", ""), ".e", "e"));
}

judge_as_json(value, forms) =
{
  if (type(value) == "t_POL" && setsearch(forms, "polynomial"), value = Vec(value));
  my(kind = type(value = simplify(value)));
  if (kind == "t_INT", Str(value),
    kind == "t_INTMOD", Str(lift(value)),
    kind == "t_FRAC" && setsearch(forms, "pairs"), Str([numerator(value), denominator(value)]),
    kind == "t_REAL" || kind == "t_FRAC" && !setsearch(forms, "slash") && !getenv("JUDGE_FRACTIONS"), judge_decimal(value),
    kind == "t_COMPLEX",
      judge_quote(Str(judge_decimal(real(value)), if (imag(value) < 0, "-", "+"), judge_decimal(abs(imag(value))), "*I")),
    judge_is_map(value),
      Str("{", strjoin([Str(judge_quote(Str(key)), ":", judge_as_json(mapget(value, key), forms)) | key <- Vec(value)], ","), "}"),
    kind == "t_MAT", judge_as_json(vector(matsize(value)[1], i, value[i,]), forms),
    setsearch(["t_COL", "t_LIST", "t_VEC", "t_VECSMALL"], kind),
      Str("[", strjoin([judge_as_json(item, forms) | item <- Vec(value)], ","), "]"),
    judge_quote(Str(value)));
}

\\ A missing argument is 0, and golfers use that for variables.
judge_call(f, arguments) =
{
  my(count = if (judge_has(Str(f), "[..]"), #arguments, min(arity(f), #arguments)), result);
  result = call(f, if (judge_has(Str(f), "[..]"), concat(arguments[1..arity(f) - 1], [arguments[arity(f)..count]]), arguments[1..count]));
  if (count == #arguments, return(result));
  if (type(result) != "t_CLOSURE", judge_refuse(Str("the function takes ", count, " of the ", #arguments, " arguments")));
  judge_call(result, arguments[count + 1..#arguments]);
}

judge_answer(f, request) =
{
  my([arguments, forms] = request, all = [], result);
  for (i = 1, #arguments,
    foreach (strsplit(forms[i], " "), form,
      all = setunion(all, [form]);
      arguments[i] = judge_in_form(arguments[i], form)));
  result = judge_call(f, arguments);
  if (type(result) == "t_CLOSURE", return("{\"curried\":true}"));
  Str("{\"returned\":", judge_as_json(result, all), ",\"truthy\":", if (result, "true", "false"), ",\"data\":true}");
}

judge_failure(problem) =
{
  if (errname(problem) == "e_USER" && Vec(problem)[2][1] === "refused",
    return(Str("{\"refused\":", judge_quote(Vec(problem)[2][2]), "}")));
  write("/dev/stderr", problem);
  "{\"raised\":true}";
}

\\ The source's last anonymous function, or else the first function of the ranking.
judge_choose(judge_values) =
{
  my(judge_named = [eval(judge_name) | judge_name <- strsplit(getenv("JUDGE_RANKING"), " ")]);
  my(anonymous = [value | value <- Vecrev(judge_values), ![1 | named <- judge_named, named === value]]);
  foreach (concat(anonymous, judge_named), value, if (type(value) == "t_CLOSURE", return(value)));
}

\\ The driver's function, or else what is wrong with it. It sees the answer as `f`.
judge_driven(f) =
{
  my(judge_driver = iferr(eval(getenv("JUDGE_DRIVER")), judge_problem, return(Str(judge_problem))));
  if (type(judge_driver) == "t_CLOSURE", judge_driver, "it is no function");
}

judge_serve(judge_folder, judge_name) =
{
  my(judge_values = readvec(Str(judge_folder, "/function.gp")));
  my(judge_function = if (judge_name === 0 || judge_name == "", judge_choose(judge_values), eval(judge_name)));
  my(requests = fileopen("/dev/fd/3"), replies = fileopen("/dev/fd/4", "w"), request);
  my(send = line -> print1(); filewrite(replies, line); fileflush(replies));
  if (type(judge_function) != "t_CLOSURE",
    my(advice = if (judge_name === 0 || judge_name == "", "(write one such as n->n+1 or f(n)=n+1)", Str("named ", judge_name)));
    return(send(Str("{\"missing\":\"the source defines no function ", advice, "\"}"))));
  if (getenv("JUDGE_DRIVER"), judge_function = judge_driven(judge_function));
  if (type(judge_function) == "t_STR", return(send(Str("{\"driver\":", judge_quote(judge_function), "}"))));
  send(if (judge_has(Str(judge_function), "[..]"), "{}", Str("{\"most\":", arity(judge_function), "}")));
  while (type(request = filereadstr(requests)) == "t_STR",
    send(iferr(judge_answer(judge_function, judge_from_json(request)), problem, judge_failure(problem))));
}

judge_serve(getenv("JUDGE_FOLDER"), getenv("JUDGE_FUNCTION"));
