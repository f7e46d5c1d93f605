# Loads function.jl, finds its function, and calls it for each request; see docs/harnesses.md.

module JudgeHarness

# Compiling this module would take longer than starting Julia. The source is compiled as usual.
Base.Experimental.@compiler_options compile = min optimize = 0 infer = false
@nospecialize

const TOKEN = r"\"(?:[^\"\\]++|\\.)*+\"|[][{}]|[^][{}\s,:]+"

"The function does not take such arguments."
struct Refusal <: Exception
    why::String
end

function scalar(token::String)
    if startswith(token, '"')
        text = token[2:prevind(token, end)]
        occursin("\\", text) || return text
        units = UInt16[]
        for piece in eachmatch(r"\\u(....)|\\/|\\?."s, text)
            own = piece.match == "\\/" ? "/" : String(piece.match)
            append!(units, piece[1] === nothing ? transcode(UInt16, unescape_string(own)) : parse(UInt16, piece[1], base = 16))
        end
        return transcode(String, units)
    end
    token == "null" && return nothing
    (token == "true" || token == "false") && return token == "true"
    integer = tryparse(Int, token)
    integer === nothing || return integer
    occursin(r"^-?\d+$", token) ? parse(BigInt, token) : parse(Float64, token)
end

"The keys and the values of a JSON object, in turn."
struct Members
    parts::Vector{Any}
end

function from_json(json::String)
    open, at = Any[Any[]], 1
    while (found = match(TOKEN, json, at)) !== nothing
        token = String(found.match)
        at = found.offset + ncodeunits(token)
        if token == "[" || token == "{"
            push!(open, Any[])
        else
            value = token == "]" ? pop!(open) : token == "}" ? Members(pop!(open)) : scalar(token)
            push!(open[end], value)
        end
    end
    open[1][1]
end

"The narrowest type that holds the items."
function common_type(items::Vector{Any}, usual::Type)
    kind = isempty(items) ? usual : typeof(items[1])
    for item in items
        item isa kind || (kind = item isa Number && kind <: Number ? promote_type(kind, typeof(item)) : Any)
    end
    kind
end

function as_dict(members::Members, forms::String)
    names, items = members.parts[1:2:end], Any[in_form(item, forms) for item in members.parts[2:2:end]]
    if occursin("map", forms) && all(name -> occursin(r"^-?\d+$", name), names)
        names = Any[scalar(name) for name in names]
    end
    dict = Dict{common_type(names, occursin("map", forms) ? Int : String),common_type(items, Int)}()
    for place in 1:length(names)
        dict[names[place]] = items[place]
    end
    dict
end

"An argument with the narrowest types that hold it, in the forms that harness.toml offers."
function in_form(value, forms::String)
    value isa Int && occursin("big", forms) && return big(value)
    if value isa String && occursin("char", forms)
        return length(value) == 1 ? value[1] : throw(Refusal("a Char holds one character"))
    end
    value isa Members && return as_dict(value, forms)
    value isa Vector{Any} || return value
    items = Any[in_form(item, forms) for item in value]
    if length(items) == 2 && !(value[1] isa Vector)
        occursin("pair", forms) && return items[1] => items[2]
        occursin("fraction", forms) && return items[1] // items[2]
        occursin("complex", forms) && return complex(items[1], items[2])
    end
    is_outer = occursin("inner", forms) && (isempty(items) || items[1] isa Union{Tuple,Vector})
    occursin("tuple", forms) && !is_outer && return Core.tuple(items...)
    kind = common_type(items, occursin("char", forms) ? Char : Int)
    if kind <: Array && occursin("matrix", forms)
        all(item -> size(item) == size(items[1]), items) || throw(Refusal("a matrix has rows of one length"))
        return stack(Vector{kind}(items), dims = 1)
    end
    typed = Vector{kind}(undef, length(items))
    for place in 1:length(items)
        typed[place] = items[place]
    end
    occursin("set", forms) && !(kind <: Set) ? Set(typed) : typed
end

function quoted(text::String)
    escape(c) = isvalid(c) ? "\\u" * string(UInt32(c), base = 16, pad = 4) : "\ufffd"
    is_plain = isvalid(text) && !occursin(r"[\"\\\x00-\x1f]", text)
    "\"" * (is_plain ? text : join(c < ' ' || c in "\"\\" || !isvalid(c) ? escape(c) : c for c in text)) * "\""
end

"A value as JSON, with at most `take` items. `is_data` is cleared unless it is plain data."
function as_json(value, is_data::Vector{Any}, take::Int = typemax(Int))
    value === nothing && return "null"
    value isa Integer && return string(value)
    value isa Complex && isreal(value) && return as_json(real(value), is_data)
    value isa Rational && isinteger(value) && return string(numerator(value))
    if value isa Rational && isfinite(value) && haskey(ENV, "JUDGE_FRACTIONS")
        return quoted(string(numerator(value)) * "//" * string(denominator(value)))
    end
    if value isa Complex
        # A part may be a Bool or a Rational, which the judge does not read there.
        digits(part) = string(isinteger(part) ? BigInt(part) : Float64(part))
        return quoted(digits(real(value)) * (imag(value) < 0 ? "-" : "+") * digits(abs(imag(value))) * "im")
    end
    value isa Real && return isinf(value) ? string(value, "inity") : string(value isa BigFloat ? value : Float64(value))
    value isa Union{AbstractString,AbstractChar,Symbol,Number} && return quoted(String(string(value)))
    value isa RegexMatch && return quoted(String(value.match))
    value isa CartesianIndex && return as_json(Tuple(value), is_data)
    value isa Union{Array,BitArray,Tuple,Dict} || (is_data[1] = false)
    applicable(iterate, value) || return quoted(string(value))
    parts = String[]
    for item in (value isa AbstractArray && ndims(value) > 1 ? eachslice(value, dims = 1) : value)
        json = if value isa AbstractDict
            quoted(string(item[1])) * ":" * as_json(item[2], is_data)
        else
            as_json(item isa SubArray ? copy(item) : item, is_data)
        end
        length(push!(parts, json)) == take && break
    end
    value isa AbstractDict || value isa Set && !isempty(parts) ? "{" * join(parts, ",") * "}" : "[" * join(parts, ",") * "]"
end

function call(f, arguments::Vector{Any}, curry::Bool)
    total = length(arguments)
    for tried in 1:max(total, 1)
        count = curry ? min(tried, total) : total + 1 - tried
        applicable(f, arguments[1:count]...) || continue
        result = f(arguments[1:count]...)
        count == total && return result
        result isa Function && return call(result, arguments[count+1:total], curry)
        throw(Refusal("the function takes $count of the $total arguments"))
    end
    throw(Refusal("the function has no method for $(typeof(Core.tuple(arguments...)))"))
end

function answer(f, request::String)
    given, forms, take, changes, curry = from_json(request)
    arguments = Any[]
    for place in 1:length(given)
        push!(arguments, in_form(given[place], forms[place]))
    end
    result = call(f, arguments, curry == 1)
    result isa Function && return "{\"curried\":true}"
    members, is_data = String[], Any[true]
    if result !== nothing
        json = as_json(result, is_data, take > 0 ? take : typemax(Int))
        push!(members, "\"returned\":" * json, "\"truthy\":" * string(result === true), "\"data\":" * string(is_data[1]))
    end
    changes == 1 && push!(members, "\"arguments\":" * as_json(arguments, is_data))
    "{" * join(members, ",") * "}"
end

function mentions(code, name::Symbol)
    code isa Expr || return code === name
    for part in code.args
        mentions(part, name) && return true
    end
    false
end

"The name that a statement defines, if it does."
function target(code)
    code isa Expr && code.head in (:(=), :function, :const) || return nothing
    while code isa Expr && code.head !== :tuple
        code = code.args[1]
    end
    code isa Symbol ? code : nothing
end

"Runs statements, and adds the name and the value of each that gives a function to `found`."
function load(scope::Module, code, found::Vector{Any})
    if code isa Expr && code.head === :toplevel
        for statement in code.args
            load(scope, statement, found)
        end
    elseif (value = Core.eval(scope, code)) isa Base.Callable
        push!(found, Any[target(code), value])
    end
end

"The last anonymous function, or else the first function of the ranking."
function choose(found::Vector{Any}, ranking::String)
    for wanted in split(" " * ranking, ' '), place in length(found):-1:1
        found[place][1] === (wanted == "" ? nothing : Symbol(wanted)) && return found[place][2]
    end
    isempty(found) ? nothing : found[end][2]
end

"The driver's function, or else what is wrong with it. In a module of its own, it sees the answer as `f`."
function driven(f, code::String)
    scope, found = Core.eval(Main, :(module Driver const f = $f end)), Any[]
    load(scope, Meta.parseall(code, filename = "driver"), found)
    isempty(found) ? "it is no function" : found[end][2]
end

function send(replies::IOStream, line::String)
    flush(stdout)
    write(replies, line * "\n")
    flush(replies)
end

function serve(scope::Module, found::Vector{Any}, is_program::Bool)
    requests, replies, name = fdio(3), fdio(4), get(ENV, "JUDGE_FUNCTION", "")
    f = name == "" ? choose(found, ENV["JUDGE_RANKING"]) : isdefined(scope, Symbol(name)) ? getfield(scope, Symbol(name)) : nothing
    if !(f isa Base.Callable)
        advice = name == "" ? "(write one such as x->x+1 or !x=x+1)" : "named " * name
        return send(replies, "{\"missing\":" * quoted("the source defines no function " * advice) * "}")
    end
    if haskey(ENV, "JUDGE_DRIVER")
        f = try
            driven(f, ENV["JUDGE_DRIVER"])
        catch error
            Base.invokelatest(describe, error)
        end
        f isa String && return send(replies, "{\"driver\":" * quoted(f) * "}")
    end
    send(replies, "{" * Base.invokelatest(counts, f) * ",\"program\":" * string(is_program) * "}")
    while (request = readline(requests)) != ""
        send(replies, Base.invokelatest(reply, f, request))
    end
end

"How many arguments it requires, and how many it can take."
function counts(f)
    required, most = 99, 0
    for method in methods(f).ms
        required = min(required, Int(method.nargs) - 1 - method.isva)
        most = max(most, method.isva ? 99 : Int(method.nargs) - 1)
    end
    "\"required\":" * string(required) * ",\"most\":" * (most == 99 ? "null" : string(most))
end

function reply(f, request::String)
    try
        answer(f, request)
    catch error
        error isa Refusal && return "{\"refused\":" * quoted(error.why) * "}"
        write(stderr, "ERROR: " * describe(error) * "\n")
        "{\"raised\":true}"
    end
end

"Julia takes seconds to list a function's nearest methods, and wrong formats raise many such errors."
function describe(error)
    error isa MethodError || return sprint(showerror, error)
    kinds = String[]
    for argument in error.args
        push!(kinds, "::" * string(typeof(argument)))
    end
    "MethodError: no method matching " * string(error.f) * "(" * join(kinds, ", ") * ")"
end

function main()
    # In a module of its own, the source may redefine any operator.
    scope, found = Core.eval(Main, :(module Answer end)), Any[]
    path = joinpath(@__DIR__, "function.jl")
    code = Meta.parseall(read(path, String), filename = path)
    load(scope, code, found)
    Base.invokelatest(serve, scope, found, mentions(code, :ARGS))
end

end

JudgeHarness.main()
