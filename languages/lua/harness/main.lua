-- Loads function.lua, finds its function, and calls it for each request; see docs/harnesses.md.

if not utf8 then
  local why = "the judge calls functions only in Lua 5.3 or later, and this is " .. _VERSION
  return assert(io.open("/dev/fd/4", "w")):write('{"missing":"', why, '"}\n'):flush()
end

local function copy(names)
  local copied = {}
  for name, value in pairs(names) do copied[name] = value end
  return copied
end

-- The source may assign to any global name, or change a library, so the harness keeps copies.
local globals, _ENV = _G, copy(_G)
debug, io, math, os, string, table, utf8 = copy(debug), copy(io), copy(math), copy(os), copy(string), copy(table), copy(utf8)
local find, format, gsub, match, sub = string.find, string.format, string.gsub, string.match, string.sub

local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local WORDS = { ["true"] = true, ["false"] = false }

-- Reads the string that opens at `at`; gives it, and the place after it.
local function read_string(json, at)
  local parts = {}
  while true do
    local plain, mark, letter, after = match(json, '([^"\\]*)(.)(.?)()', at + 1)
    parts[#parts + 1] = plain
    if mark == '"' then return table.concat(parts), after - #letter end
    at = after - 1
    if letter == "u" then
      local code = tonumber(sub(json, after, after + 3), 16)
      at = at + 4
      if code >= 0xd800 and code < 0xdc00 then
        code, at = 0x10000 + code % 1024 * 1024 + tonumber(sub(json, at + 3, at + 6), 16) % 1024, at + 6
      end
      letter = utf8.char(code)
    else
      letter = ESCAPES[letter] or letter
    end
    parts[#parts + 1] = letter
  end
end

-- Reads the value at or after `at`; gives it, the place after it, and how many items it has.
local function from_json(json, at)
  at = find(json, "[^%s,:]", at)
  local opening = sub(json, at, at)
  if opening == '"' then return read_string(json, at) end
  if opening ~= "[" and opening ~= "{" then
    local word, after = match(json, "([%w.+-]+)()", at)
    return tonumber(word) or WORDS[word], after
  end
  local items, count = {}, 0
  at = at + 1
  while not find(json, "^%s*[%]}]", at) do
    count = count + 1
    local key = count
    if opening == "{" then key, at = from_json(json, at) end
    items[key], at = from_json(json, at)
  end
  return items, find(json, "[%]}]", at) + 1, count
end

local function as_json(value)
  local kind = math.type(value) or type(value)
  if kind == "nil" then return "null" end
  if kind == "integer" or kind == "boolean" then return tostring(value) end
  if kind == "float" then
    local short = format("%.14g", value)
    local digits = value % 1 == 0 and format("%.0f", value) or tonumber(short) == value and short or format("%.17g", value)
    return (gsub(gsub(digits, "inf", "Infinity"), "%-?nan", "NaN"))
  end
  if kind ~= "table" then
    return '"' .. gsub(tostring(value), '[%c"\\]', function(c) return format("\\u%04x", string.byte(c)) end) .. '"'
  end
  local parts, count = {}, 0
  for _ in pairs(value) do count = count + 1 end
  for place, item in ipairs(value) do parts[place] = as_json(item) end
  -- table.pack adds the key `n` to a list.
  if count == #parts or count == #parts + 1 and value.n == #parts then return "[" .. table.concat(parts, ",") .. "]" end
  parts = {}
  for key, item in pairs(value) do parts[#parts + 1] = as_json(tostring(key)) .. ":" .. as_json(item) end
  return "{" .. table.concat(parts, ",") .. "}"
end

-- An argument as one of the types that harness.toml offers.
local function in_form(value, form)
  if type(value) ~= "table" then return value end
  local formed, has_integers = {}, form == "map"
  for key in pairs(value) do has_integers = has_integers and match(key, "^%-?%d+$") end
  for key, item in pairs(value) do
    if form == "set" and type(item) ~= "table" then
      formed[item] = true
    else
      formed[has_integers and tonumber(key) or key] = in_form(item, form)
    end
  end
  return formed
end

-- Gives all the results in a table. A missing argument is nil, and golfers use that for variables.
local function call(f, arguments, first, last, curry)
  local about = debug.getinfo(f, "u")
  local count = curry and 1 or about.isvararg and last or about.nparams
  local results = table.pack(f(table.unpack(arguments, first, math.min(last, first + count - 1))))
  if first + count > last or type(results[1]) ~= "function" then return results end
  return call(results[1], arguments, first + count, last, curry)
end

local function answer(f, request)
  local arguments, at, count = from_json(request, 2)
  local forms, take, changes, curry = table.unpack((from_json("[" .. sub(request, at), 1)))
  for place = 1, count do
    if forms[place] ~= "" then arguments[place] = in_form(arguments[place], forms[place]) end
  end
  if take > 0 then io.stdout:setvbuf("no") end
  local results = call(f, arguments, 1, count, curry == 1)
  local result, data = results[1], "true"
  if type(result) == "function" then
    -- What gmatch and coroutine.wrap return is an iterator, which is read to its end.
    local about = debug.getinfo(result, "Su")
    if take == 0 and (about.what ~= "C" or about.nups == 0) then return '{"curried":true}' end
    result, data = {}, "false"
    for item in results[1] do
      result[#result + 1] = item
      if #result == take then break end
    end
  elseif results.n > 1 and not (results.n == 2 and type(result) == "string" and math.type(results[2]) == "integer") then
    -- Several results are a list, but for the count that gsub adds to its string.
    result = results
  end
  local members = {}
  if result ~= nil then
    members[1] = format('"returned":%s,"truthy":%s,"data":%s', as_json(result), not not results[1], data)
  end
  if changes == 1 then members[#members + 1] = '"arguments":' .. as_json(arguments) end
  return "{" .. table.concat(members, ",") .. "}"
end

-- The source as a chunk that returns its last expression, or else the value of each name in the ranking.
local function compile(source, name)
  local function try(code) return load(code, "=function.lua", "t", globals) end
  local places = { 1 }
  for _, start in ipairs { "()%f[%w_]function%s*%(", "()%f[%w_]load%f[^%w_]" } do
    for place in string.gmatch(source, start) do places[#places + 1] = place end
  end
  for _, place in ipairs(name and {} or places) do
    local before = sub(source, 1, place - 1)
    local code = before .. " return " .. sub(source, place)
    -- Inside a comment, anything compiles.
    if try(before) and not try(before .. ")") and try(code) then return try(code), code end
  end
  local code = source .. "\nreturn " .. gsub(os.getenv("JUDGE_RANKING"), " ", ",")
  if not try(code) then code = source end
  local chunk, complaint = try(code)
  if chunk then return chunk, code end
  io.stderr:write(complaint, "\n")
  os.exit(1)
end

-- Gives the function or words for what the source has instead, and whether it is a full program.
local function load_function(path, name)
  local chunk, code = compile(assert(io.open(path)):read("a"), name)
  -- Only a source that takes its arguments as `...` fails to compile as such a body.
  local is_program = not load("return function() " .. code .. "\nend")
  globals.arg = nil
  setmetatable(globals, { __index = function(_, key)
    is_program = is_program or key == "arg"
    return key == "arg" and {} or nil
  end })
  local values, last = table.pack(chunk()), ""
  setmetatable(globals, nil)
  for place = 1, values.n do
    if type(values[place]) == "function" then return values[place], is_program end
  end
  if name then return "no function named " .. name end
  for key, value in pairs(globals) do
    if type(value) == "function" and _ENV[key] ~= value and debug.getinfo(value, "S").what ~= "C" and key > last then last = key end
  end
  return globals[last] or "no function (write one such as function(x)return x+1 end)", is_program
end

-- Gives the driver's function, or else what is wrong with it. It sees the answer as `f`.
local function driven(f, code)
  local chunk, complaint = load("local f = ... return " .. code, "=driver", "t", globals)
  if not chunk then return complaint end
  local has_run, driver = pcall(chunk, f)
  return has_run and type(driver) ~= "function" and "it is no function" or has_run and driver or tostring(driver)
end

local requests, replies = assert(io.open("/dev/fd/3")), assert(io.open("/dev/fd/4", "w"))
local function send(line)
  io.stdout:flush()
  replies:write(line, "\n"):flush()
end

local f, is_program = load_function(gsub(arg[0], "[^/]*$", "function.lua", 1), match(os.getenv("JUDGE_FUNCTION") or "", ".+"))
if type(f) == "string" then return send('{"missing":' .. as_json("the source defines " .. f) .. "}") end
if os.getenv("JUDGE_DRIVER") then f = driven(f, os.getenv("JUDGE_DRIVER")) end
if type(f) == "string" then return send('{"driver":' .. as_json(f) .. "}") end
local about = debug.getinfo(f, "u")
send(format('{"most":%s,"program":%s}', about.isvararg and "null" or about.nparams, is_program))
for request in requests:lines() do
  local has_answered, reply = pcall(answer, f, request)
  if not has_answered then io.stderr:write(tostring(reply), "\n") end
  send(has_answered and reply or '{"raised":true}')
end
