% Loads function.m, finds its function, and calls it for each request; see docs/harnesses.md.
%
% The source shares these functions' namespace, so each name starts with judge_.
1;

% Lists become cell arrays. Octave's own jsondecode would lose the difference between [[1],[2]] and [1,2].
function value = judge_from_json(json)
  [strings, rest] = regexp(json, '"(?:[^"\\]++|\\.)*+"', "match", "split");
  rest = regexprep(rest, {'\{', '\}', '\[', '\]', ':', 'null'}, {'as_struct({', '})', '{', '}', ',', '[]'});
  for i = 1:numel(strings)
    rest{i} = sprintf("%sjsondecode(strings{%d})", rest{i}, i);
  end
  as_struct = @(pairs) cell2struct(pairs(2:2:end), pairs(1:2:end), 2);
  value = eval([rest{:}]);
end

% A list becomes a vector or a matrix if its items allow that, and `form` does.
function value = judge_in_form(value, form)
  if isstruct(value) && strcmp(form, "map")
    [keys, items] = deal(fieldnames(value), cellfun(@(item) judge_in_form(item, ""), struct2cell(value), "UniformOutput", false));
    value = containers.Map("KeyType", "double", "ValueType", "any");
    for i = 1:numel(keys)
      value(str2double(keys{i})) = items{i};
    end
  elseif !iscell(value) || strcmp(form, "nested")
    return
  elseif strcmp(form, "complex")
    if numel(value) == 2 && !any(cellfun("isclass", value, "cell"))
      value = complex(value{:});
    else
      are_pairs = all(cellfun(@(item) numel(item) == 2 && iscell(item) && !iscell(item{1}), value));
      value = cellfun(@(item) judge_in_form(item, form), value, "UniformOutput", false);
      if are_pairs
        value = [zeros(1, 0), value{:}];
      end
    end
  elseif all(cellfun("isreal", value) & !cellfun("isclass", value, "char") & cellfun("numel", value) == 1)
    value = [zeros(1, 0), value{:}];
    if strcmp(form, "column")
      value = value(:);
    end
  elseif iscellstr(value) && strcmp(form, "chars")
    if any(diff(cellfun("numel", value))) && !isequal(cellstr(char(value))', value)
      error("judge:refused", "padding would hide the spaces that end a line");
    end
    value = char(value);
  elseif any(cellfun("isclass", value, "cell"))
    are_lists = all(cellfun("isclass", value, "cell"));
    value = cellfun(@(item) judge_in_form(item, form), value, "UniformOutput", false);
    is_row = @(item) isnumeric(item) && isrow(item) && !isempty(item);
    if are_lists && isempty(form) && size_equal(value{:}) && all(cellfun(is_row, value))
      value = vertcat(value{:});
    end
  end
end

function json = judge_quote(text)
  text = strrep(strrep(text, '\', '\\'), '"', '\"');
  for code = unique(double(text(uint8(text) < 32)))
    text = strrep(text, char(code), sprintf('\\u%04x', code));
  end
  json = ['"', text, '"'];
end

function json = judge_list(parts)
  json = ["[", sprintf("%s,", parts{:})(1:end-1), "]"];
end

function json = judge_map(keys, items)
  member = @(key, item) [judge_quote(key), ":", judge_as_json(item)];
  json = ["{", judge_list(cellfun(member, keys, items, "UniformOutput", false))(2:end-1), "}"];
end

% A row is a list, and any other array is a list of its rows.
function json = judge_as_json(value)
  if ischar(value) && rows(value) < 2 && ndims(value) == 2
    json = judge_quote(value(:)');
  elseif isstruct(value) && isscalar(value)
    json = judge_map(fieldnames(value), struct2cell(value));
  elseif isa(value, "containers.Map")
    json = judge_map(cellfun(@(key) num2str(key, 17), value.keys(), "UniformOutput", false), value.values());
  elseif isempty(value)
    json = "[]";
  elseif !(isnumeric(value) || islogical(value) || iscell(value) || ischar(value))
    json = judge_quote(strtrim(disp(value)));
  elseif !isrow(value)
    shape = size(value)(2:end);
    shape = [ones(1, isscalar(shape)), shape];
    row = @(i) judge_as_json(reshape(value(i, :), shape));
    parts = arrayfun(row, 1:rows(value), "UniformOutput", false);
    if iscolumn(value) && (isnumeric(value) || islogical(value))
      parts = strcat("[", parts, "]");
    elseif iscolumn(value) && iscell(value)
      parts = cellfun(@judge_as_json, value, "UniformOutput", false);
    end
    json = judge_list(parts);
  elseif iscell(value)
    json = judge_list(cellfun(@judge_as_json, value, "UniformOutput", false));
  elseif any(imag(double(value)))
    json = sprintf('"%.17g%+.17gi",', [real(value); imag(value)] + 0)(1:end-1);
    json = merge(isscalar(value), json, ["[", json, "]"]);
  else
    json = judge_numbers(full(value))(1:end-1);
    if !isscalar(value)
      json = ["[", json, "]"];
    end
  end
end

% Each number of a row, with a comma after it.
function json = judge_numbers(row)
  if islogical(row)
    json = strrep(strrep(sprintf("%d,", row), "1", "true"), "0", "false");
  elseif isinteger(row)
    json = sprintf("%d,", row);
  else
    row = real(double(row)) + 0;
    json = sprintf(merge(all(row == fix(row)), "%.0f,", "%.15g,"), row);
    if any(sscanf(json, "%f,")' != row)
      json = sprintf("%.17g,", row);
    end
    json = regexprep(json, {'Inf', 'NA'}, {'Infinity', 'NaN'});
  end
end

% Gives the results in a cell array, which is empty if there are none.
function results = judge_call(f, given, curry)
  [most, outputs] = deal(-1);
  try
    most = nargin(f);
    outputs = nargout(f);
  end
  count = min(numel(given), merge(curry, 1, merge(most < 0, Inf, most)));
  % Octave's own functions have further results that nobody asks for.
  if outputs > 1 && isempty(functions(f).file) && exist(func2str(f)) == 103
    results = cell(1, outputs);
    [results{:}] = f(given{1:count});
    results = {results};
  else
    % Asking for a result would be an error for a function that only prints.
    results = judge_answer_of(f, given(1:count));
  end
  if count == numel(given)
    return
  elseif isempty(results) || !is_function_handle(results{1})
    error("judge:refused", "the function takes %d of the %d arguments", count, numel(given));
  end
  results = judge_call(results{1}, given(count+1:end), curry);
end

function results = judge_answer_of(f, given)
  feval(f, given{:});
  results = {};
  if exist("ans", "var")
    results = {ans};
  end
end

function reply = judge_answer(f, request)
  [given, forms, ~, ~, curry, deep] = request{:};
  if deep
    max_recursion_depth(1e5);
    max_stack_depth(1024);
  end
  results = judge_call(f, cellfun(@judge_in_form, given, forms, "UniformOutput", false), curry);
  if isempty(results)
    reply = "{}";
  elseif is_function_handle(results{1})
    reply = '{"curried":true}';
  else
    value = results{1};
    truthy = (isnumeric(value) || islogical(value) || ischar(value)) && !isempty(value) && all(value(:));
    reply = ['{"returned":', judge_as_json(value), ',"truthy":', merge(truthy, "true", "false"), ',"data":true}'];
  end
end

% Gives the function or words for what the source has instead, and whether it is a full program.
function [f, is_program] = judge_load(source, wanted)
  shown = evalc("evalin('base', source)");
  % Octave shows each function handle that no semicolon follows, and that is not printing.
  is_program = !isempty(regexprep(shown, '^\w+ =\s+@[^\n]*\n+', "", "lineanchors")) || any(regexp(source, '\<argv\>'));
  if isempty(wanted) && is_function_handle(f = evalin("base", "ans"))
    return
  end
  variables = evalin("base", "who")';
  for name = [strsplit(getenv("JUDGE_RANKING")), merge(isempty(wanted), fliplr(variables), {})]
    if any(strcmp(name{1}, variables)) && is_function_handle(f = evalin("base", name{1}))
      return
    elseif evalin("base", ["exist('", name{1}, "')"]) == 103
      f = str2func(name{1});
      return
    end
  end
  f = merge(isempty(wanted), "no function (write one such as @(x)x+1)", ["no function named ", wanted]);
end

% Gives the driver's function, or else what is wrong with it. It sees the answer as `f`.
function driver = judge_driven(f)
  try
    driver = eval(getenv("JUDGE_DRIVER"));
    if !is_function_handle(driver)
      driver = "it is no function";
    end
  catch problem
    driver = problem.message;
  end
end

function judge_send(replies, line)
  fflush(stdout);
  fputs(replies, [line, "\n"]);
  fflush(replies);
end

% Octave's own fgetl looks past the end of the line, and so would wait for the next request.
function line = judge_receive(requests)
  line = fscanf(requests, "%[^\n]", "C");
  fread(requests, 1);
end

function judge_serve(folder)
  [requests, replies] = deal(fopen("/dev/fd/3"), fopen("/dev/fd/4", "w"));
  [f, is_program] = judge_load(fileread([folder, "/function.m"]), getenv("JUDGE_FUNCTION"));
  if ischar(f)
    judge_send(replies, ['{"missing":', judge_quote(["the source defines ", f]), "}"]);
    return
  end
  if !isempty(getenv("JUDGE_DRIVER")) && ischar(f = judge_driven(f))
    judge_send(replies, ['{"driver":', judge_quote(f), "}"]);
    return
  end
  most = "null";
  try
    most = merge(nargin(f) < 0, most, sprintf("%d", nargin(f)));
  end
  judge_send(replies, ['{"most":', most, ',"program":', merge(is_program, "true", "false"), "}"]);
  while !isempty(request = judge_receive(requests))
    try
      reply = judge_answer(f, judge_from_json(request));
    catch problem
      if strcmp(problem.identifier, "judge:refused")
        reply = ['{"refused":', judge_quote(problem.message), "}"];
      else
        fprintf(stderr, "error: %s\n", problem.message);
        reply = '{"raised":true}';
      end
    end
    judge_send(replies, reply);
  end
end

judge_serve(fileparts(mfilename("fullpath")));
