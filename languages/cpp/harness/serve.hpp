// Turns values into C++'s types and back. What needs no template is in serve.cpp.
//
// This comes before the source, whose macros would break the headers. Flags may still define
// macros with short names, so no name here is short, and those that follow the source have a prefix.
#include <cstdio>
#include <string>
#include <vector>

namespace judge {

// It holds nothing of the standard library's, whose layout a flag can change.
struct Value {
    // A key is text that may spell a number. A map's items are pairs.
    enum { null, number, text, key, list, map } kind;
    const char *word;
    // Of the bytes of a word, or the items of a list.
    long length;
    Value *items;
};

// Making one tells `main` what to call.
struct Function {
    Function(void (*answer)(), int required, bool wants_list);
};

[[noreturn]] void refuse(const char *why);
// It also notes whether that argument may be a set.
const Value &argument(int place);
long depth_of(const Value &);
long double real_of(const Value &);
__int128 whole_of(const Value &);
void expect_text(const Value &);
void expect_list(const Value &, bool is_map, bool is_set);
// Zeros, with room for golfers to write past the end. They are freed after the call.
void *allocate(const Value &, long item_size, bool is_text);
// How many items an array has: -1 if it ends at its first 0, and -2 if it stands for one variable.
long length_at(const void *address);

void write(const char *json);
// Writes a comma, unless a list has just been opened.
void separate();
void write_whole(__int128, bool is_unsigned);
void write_real(long double, int size);
void write_complex(long double real, long double imaginary, int size);
void write_text(const char *text, long length);
// Gives how many items are wanted of the result, or 0 for all.
long start_call();
void end_result(bool is_truthy);
bool wants_changes();

template <class Callable> struct Parameter;
template <class Declared> struct Parameter<void(Declared)> {
    using Type = std::decay_t<Declared>;
};

template <class Iterator> using Item = std::decay_t<decltype(*std::declval<Iterator>())>;
template <class Type> constexpr bool is_whole = std::is_integral_v<Type> || std::is_same_v<Type, __int128> || std::is_same_v<Type, unsigned __int128>;
template <class Type> constexpr bool is_map = requires { typename Type::mapped_type; };

template <class Type> Type decode(const Value &value);

template <class Type, std::size_t... places> Type decode_tuple(const Value &value, std::index_sequence<places...>) {
    if (value.kind != Value::list || value.length != sizeof...(places)) refuse("it takes a tuple of another length");
    return {decode<std::remove_const_t<std::tuple_element_t<places, Type>>>(value.items[places])...};
}

template <class Type> Type decode(const Value &value) {
    if constexpr (std::is_pointer_v<Type>) {
        using Own = std::remove_const_t<std::remove_pointer_t<Type>>;
        auto array = static_cast<Own *>(allocate(value, sizeof(Own), std::is_same_v<Own, char>));
        for (long place = 0; value.kind == Value::list && place < value.length; place++) new (array + place) Own(decode<Own>(value.items[place]));
        return array;
    } else if (value.kind == Value::null) {
        return Type{};
    } else if constexpr (std::is_same_v<Type, char>) {
        expect_text(value);
        if (value.length != 1) refuse("it takes a character there");
        return value.word[0];
    } else if constexpr (is_whole<Type>) {
        __int128 whole = whole_of(value);
        if (Type(whole) != whole) refuse("a number does not fit its type");
        return whole;
    } else if constexpr (std::is_floating_point_v<Type>) {
        return real_of(value);
    } else if constexpr (requires(Type own) { own.imag(); }) {
        if (value.kind != Value::list) return decode<typename Type::value_type>(value);
        if (value.length != 2) refuse("it takes a complex number there");
        return Type(decode<typename Type::value_type>(value.items[0]), decode<typename Type::value_type>(value.items[1]));
    } else if constexpr (std::is_convertible_v<const char *, Type>) {
        expect_text(value);
        return Type(value.word, value.length);
    } else if constexpr (requires { std::tuple_size<Type>::value; }) {
        return decode_tuple<Type>(value, std::make_index_sequence<std::tuple_size<Type>::value>{});
    } else if constexpr (requires(Type own) { own.has_value(); }) {
        return decode<typename Type::value_type>(value);
    } else {
        using Own = std::remove_const_t<typename Type::value_type>;
        expect_list(value, is_map<Type>, requires { typename Type::key_type; });
        if constexpr (requires(Type own) { own.resize(1); }) {
            Type all;
            all.resize(value.length);
            const Value *next = value.items;
            for (auto &&item : all) item = decode<Own>(*next++);
            return all;
        } else if constexpr (requires { typename Type::key_type; }) {
            Type all;
            for (long place = 0; place < value.length; place++) all.insert(decode<Own>(value.items[place]));
            return all;
        } else if constexpr (requires(Type own) { own.pop(); }) {
            return Type(decode<typename Type::container_type>(value));
        } else {
            // A view.
            return Type(decode<Own *>(value), value.length);
        }
    }
}

template <class Type> void encode(Type &&value, long take = 0) {
    using Plain = std::decay_t<Type>;
    if constexpr (std::is_same_v<Plain, bool> || std::is_same_v<Plain, std::vector<bool>::reference>) {
        write(value ? "true" : "false");
    } else if constexpr (std::is_same_v<Plain, char>) {
        write_text(&value, 1);
    } else if constexpr (std::is_floating_point_v<Plain>) {
        write_real(value, sizeof value);
    } else if constexpr (is_whole<Plain>) {
        write_whole(value, Plain(-1) > 0);
    } else if constexpr (requires { value.imag(); }) {
        write_complex(value.real(), value.imag(), sizeof value / 2);
    } else if constexpr (std::is_convertible_v<Plain, const char *>) {
        value ? write_text(value, -1) : write("null");
    } else if constexpr (std::is_convertible_v<Plain, std::string_view>) {
        write_text(value.data(), value.size());
    } else if constexpr (std::is_pointer_v<Plain>) {
        if (!value) return write("null");
        long length = length_at(value);
        if (length == -2) return encode(*value);
        if constexpr (std::is_scalar_v<std::remove_pointer_t<Plain>>) if (length < 0) for (length = 0; value[length];) length++;
        write("[");
        for (long place = 0; place < length; place++) separate(), encode(value[place]);
        write("]");
    } else if constexpr (requires { value.at({}); requires is_map<Plain> && (is_whole<typename Plain::key_type> || std::is_same_v<typename Plain::key_type, std::string>); }) {
        constexpr bool is_number = is_whole<typename Plain::key_type> && !std::is_same_v<typename Plain::key_type, char>;
        write("{");
        for (auto &pair : value) {
            separate(), write(is_number ? "\"" : ""), encode(pair.first);
            write(is_number ? "\":" : ":"), encode(pair.second);
        }
        write("}");
    } else if constexpr (requires { begin(value); } || requires { value.begin(); }) {
        bool is_unordered = false;
        if constexpr (requires { value.bucket_count(); } && !is_map<Plain>) is_unordered = !value.empty();
        write(is_unordered ? "{" : "[");
        for (auto &&item : value) {
            separate(), encode(item);
            if (!--take) break;
        }
        write(is_unordered ? "}" : "]");
    } else if constexpr (requires { std::tuple_size<Plain>::value; }) {
        write("[");
        [&]<std::size_t... places>(std::index_sequence<places...>) { ((separate(), encode(std::get<places>(value))), ...); }(std::make_index_sequence<std::tuple_size<Plain>::value>{});
        write("]");
    } else if constexpr (requires { value.has_value(); }) {
        value ? encode(*value) : write("null");
    } else if constexpr (requires { value.cshift(1); }) {
        // Arithmetic on valarrays gives an expression, which this turns into one.
        encode(value.cshift(0));
    } else if constexpr (requires { value.pop(); }) {
        write("null");
    } else {
        refuse("it returns something that is no number, text or list");
    }
}

template <class Type> Type judge_argument(int place) { return decode<Type>(argument(place)); }

// Where the cases differ in depth, each gets as many vectors as it needs.
template <class Type, int more = 5, class Callable> void judge_as_deep(int place, Callable callable, long depth = -1) {
    if (depth < 0) depth = depth_of(argument(place));
    if constexpr (more > 0) if (depth > 1) return judge_as_deep<std::vector<Type>, more - 1>(place, callable, depth - 1);
    callable(judge_argument<Type>(place));
}

template <class Callable, class... Arguments> void judge_call(Callable callable, Arguments &...arguments) {
    long take = start_call();
    if constexpr (std::is_void_v<decltype(callable())>) {
        callable();
    } else {
        auto result = callable();
        bool is_truthy = true;
        if constexpr (requires { bool(result); }) is_truthy = bool(result);
        else if constexpr (requires { result.empty(); }) is_truthy = !result.empty();
        write("\"returned\":"), encode(result, take), end_result(is_truthy);
    }
    write("\"arguments\":[");
    if (wants_changes()) ((separate(), encode(arguments)), ...);
    write("]");
}

}  // namespace judge
