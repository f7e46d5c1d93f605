# Loads function.jl, finds its function, and calls it for each request; see docs/harnesses.md.

module JudgeHarness

# Compiling this module would take longer than starting Julia. The source is compiled as usual.
Base.Experimental.@compiler_options compile = min optimize = 0 infer = false
@nospecialize

const PATH = joinpath(@__DIR__, "function.jl")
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

function from_json(json::String)
    open, at = Any[Any[]], 1
    while (found = match(TOKEN, json, at)) !== nothing
        token = String(found.match)
        at = found.offset + ncodeunits(token)
        if token == "[" || token == "{"
            push!(open, Any[])
        else
            value = token == "]" ? pop!(open) : token == "}" ? Dict(Iterators.partition(pop!(open), 2)) : scalar(token)
            push!(open[end], value)
        end
    end
    open[1][1]
end

"An argument with the narrowest types that hold it, in the forms that harness.toml offers."
function in_form(value, forms::String)
    value isa Int && occursin("big", forms) && return big(value)
    if value isa String && occursin("char", forms)
        return length(value) == 1 ? value[1] : throw(Refusal("a Char holds one character"))
    end
    value isa Vector || return value
    items = Any[]
    for item in value
        push!(items, in_form(item, forms))
    end
    is_outer = occursin("inner", forms) && (isempty(items) || items[1] isa Union{Tuple,Vector})
    occursin("tuple", forms) && !is_outer && return Core.tuple(items...)
    kind = isempty(items) ? occursin("char", forms) ? Char : Int : typeof(items[1])
    for item in items
        item isa kind || (kind = item isa Real && kind <: Real ? promote_type(kind, typeof(item)) : Any)
    end
    if kind <: Array && occursin("matrix", forms)
        allequal(size, items) || throw(Refusal("a matrix has rows of one length"))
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
function choose(found::Vector{Any})
    for wanted in Any[nothing; split(ENV["JUDGE_RANKING"])], place in length(found):-1:1
        found[place][1] === (wanted === nothing ? nothing : Symbol(wanted)) && return found[place][2]
    end
    isempty(found) ? nothing : found[end][2]
end

function send(replies::IOStream, line::String)
    flush(stdout)
    write(replies, line * "\n")
    flush(replies)
end

function serve(scope::Module, found::Vector{Any}, is_program::Bool)
    requests, replies, name = fdio(3), fdio(4), get(ENV, "JUDGE_FUNCTION", "")
    f = name == "" ? choose(found) : isdefined(scope, Symbol(name)) ? getfield(scope, Symbol(name)) : nothing
    if !(f isa Base.Callable)
        advice = name == "" ? "(write one such as x->x+1 or !x=x+1)" : "named " * name
        return send(replies, "{\"missing\":" * quoted("the source defines no function " * advice) * "}")
    end
    required = 99
    for method in methods(f).ms
        required = min(required, Int(method.nargs) - 1 - method.isva)
    end
    send(replies, "{\"required\":" * string(required) * ",\"program\":" * string(is_program) * "}")
    while (request = readline(requests)) != ""
        reply = try
            Base.invokelatest(answer, f, request)
        catch error
            error isa Refusal || println(stderr, "ERROR: ", describe(error))
            error isa Refusal ? "{\"refused\":" * quoted(error.why) * "}" : "{\"raised\":true}"
        end
        send(replies, reply)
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
    code = Meta.parseall(read(PATH, String), filename = PATH)
    load(scope, code, found)
    Base.invokelatest(serve, scope, found, mentions(code, :ARGS))
end

end

JudgeHarness.main()
