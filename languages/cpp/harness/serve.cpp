// Reads each request, has the function called, and replies; see docs/harnesses.md.
#include "serve.hpp"

#include <cstdlib>
#include <cstring>

namespace judge {
namespace {

struct Refusal {
    const char *why;
};

// Memory that lasts for one call, such as an array that was handed over as a pointer.
struct Block {
    Block *next;
    long length;
};

void (*answer)();
int required;
bool wants_list, may_be_set;
Value request;
Block *blocks;
char *cursor, *reply;
std::size_t reply_length, reply_room;

void *zeros(long size, long length) {
    auto block = static_cast<Block *>(std::calloc(1, sizeof(Block) + size));
    if (!block) refuse("they are too large");
    *block = {blocks, length};
    return (blocks = block) + 1;
}

void append(const char *bytes, std::size_t length) {
    if (reply_length + length > reply_room) reply = static_cast<char *>(std::realloc(reply, reply_room = 2 * (reply_length + length)));
    std::memcpy(reply + reply_length, bytes, length);
    reply_length += length;
}

// The text takes the place of its own spelling, which is never shorter.
Value parse_text() {
    char *start = cursor, *end = cursor;
    while (*cursor++ != '"') {
        if (cursor[-1] != '\\') {
            *end++ = cursor[-1];
        } else if (*cursor++ == 'u') {
            char digits[] = {cursor[0], cursor[1], cursor[2], cursor[3], 0};
            unsigned code = std::strtoul(digits, nullptr, 16);
            int more = (code > 0x7f) + (code > 0x7ff);
            *end++ = more ? 0xff80 >> more | code >> 6 * more : code;
            while (more--) *end++ = 0x80 | (code >> 6 * more & 63);
            cursor += 4;
        } else {
            const char *escape = std::strchr("b\bf\fn\nr\rt\t", cursor[-1]);
            *end++ = escape ? escape[1] : cursor[-1];
        }
    }
    *end = 0;
    return {Value::text, start, end - start};
}

Value parse() {
    char *start = cursor += std::strspn(cursor, " ,:");
    if (*cursor++ == '"') return parse_text();
    if (*start != '[' && *start != '{') {
        cursor += std::strcspn(cursor, " ,]}");
        if (*start == 't' || *start == 'f') return {Value::number, *start == 't' ? "1" : "0", 1};
        return *start == 'n' ? Value{} : Value{Value::number, start, cursor - start};
    }
    Value value{*start == '[' ? Value::list : Value::map};
    for (; *cursor != ']' && *cursor != '}'; value.length++) {
        if (!(value.length & (value.length - 1))) {
            auto more = static_cast<Value *>(zeros((2 * value.length + 1) * sizeof(Value), -1));
            for (long place = 0; place < value.length; place++) more[place] = value.items[place];
            value.items = more;
        }
        Value item = parse();
        if (value.kind == Value::map) {
            auto pair = static_cast<Value *>(zeros(2 * sizeof(Value), -1));
            pair[0] = {Value::key, item.word, item.length}, pair[1] = parse();
            item = {Value::list, nullptr, 2, pair};
        }
        value.items[value.length] = item;
    }
    cursor++;
    return value;
}

}  // namespace

Function::Function(void (*own)(), int count, bool has_list) { answer = own, required = count, wants_list = has_list; }

void refuse(const char *why) { throw Refusal{why}; }

const Value &argument(int place) {
    if (place >= request.items[0].length) refuse("the function takes more arguments");
    may_be_set = !std::strcmp(request.items[1].items[place].word, "set");
    return request.items[0].items[place];
}

long depth_of(const Value &value) {
    long deepest = 0;
    if (value.kind != Value::list) return 0;
    for (long place = 0; place < value.length; place++) deepest = std::max(deepest, depth_of(value.items[place]));
    return 1 + deepest;
}

long double real_of(const Value &value) {
    char *end = nullptr;
    long double real = value.kind == Value::number || value.kind == Value::key ? std::strtold(value.word, &end) : 0;
    if (!end || end != value.word + value.length || !value.length) refuse("it takes a number there");
    return real;
}

__int128 whole_of(const Value &value) {
    long double real = real_of(value);
    bool is_digits = (long)std::strspn(value.word, "-0123456789") == value.length;
    long double most = is_digits ? 1.7e38L : 1e19L;
    if (!(real > -most && real < most) || real != (__int128)real) refuse("a number does not fit its type");
    __int128 whole = 0;
    for (long place = real < 0 || *value.word == '-'; is_digits && place < value.length; place++) whole = 10 * whole + value.word[place] - '0';
    return !is_digits ? (__int128)real : real < 0 ? -whole : whole;
}

void expect_text(const Value &value) {
    if (value.kind != Value::text && value.kind != Value::key) refuse("it takes text there");
}

// Making a set or a map drops repeats and may sort, so the judge must have chosen to give one.
void expect_list(const Value &value, bool is_map, bool is_set) {
    if (value.kind != (is_map ? Value::map : Value::list)) refuse(is_map ? "it takes a map there" : "it takes a list there");
    if (is_set && !is_map && !may_be_set) refuse("it takes a set there");
}

void *allocate(const Value &value, long item_size, bool is_text) {
    if (value.kind != Value::null && value.kind != (is_text ? Value::text : Value::list)) refuse("it takes another kind of array");
    bool is_buffer = value.kind == Value::null, has_rows = !is_text && value.length && value.items[0].kind == Value::list;
    void *array = zeros((value.length + (is_buffer ? 1 << 18 : has_rows ? 8 : 1024)) * item_size, !is_buffer ? value.length : wants_list ? -1 : -2);
    return is_text && !is_buffer ? std::memcpy(array, value.word, value.length) : array;
}

long length_at(const void *address) {
    for (Block *block = blocks; block; block = block->next)
        if (block + 1 == address) return block->length;
    return -1;
}

void write(const char *json) { append(json, std::strlen(json)); }

void separate() { write(std::strchr("[{", reply[reply_length - 1]) ? "" : ","); }

void write_whole(__int128 whole, bool is_unsigned) {
    char digits[48] = {}, *start = digits + sizeof digits - 1;
    bool is_negative = whole < 0 && !is_unsigned;
    unsigned __int128 rest = is_negative ? -(unsigned __int128)whole : whole;
    do *--start = '0' + rest % 10;
    while (rest /= 10);
    write(is_negative ? "-" : ""), write(start);
}

void write_real(long double real, int size) {
    if (real - real != 0) return write(real != real ? "NaN" : real < 0 ? "-Infinity" : "Infinity");
    // The fewest digits that give the number back, but all those of a whole one.
    char digits[48];
    int precision = real < 1e19 && real > -1e19 && real == (__int128)real ? 20 : 6;
    do std::snprintf(digits, sizeof digits, "%.*Lg", precision, real);
    while (++precision < 22 && real != (size == 4 ? std::strtof(digits, nullptr) : size == 8 ? std::strtod(digits, nullptr) : std::strtold(digits, nullptr)));
    write(digits);
}

void write_complex(long double real, long double imaginary, int size) {
    write("\""), write_real(real, size), write(imaginary < 0 ? "" : "+"), write_real(imaginary + 0, size), write("i\"");
}

void write_text(const char *text, long length) {
    write("\"");
    for (long place = 0; length < 0 ? text[place] : place < length; place++) {
        unsigned char byte = text[place];
        char escape[8];
        if (byte < 32 || byte == '"' || byte == '\\') append(escape, std::snprintf(escape, sizeof escape, "\\u%04x", byte));
        else append(text + place, 1);
    }
    write("\"");
}

long start_call() {
    long take = whole_of(request.items[2]);
    if (take) std::setvbuf(stdout, nullptr, _IONBF, 0);
    return take;
}

void end_result(bool is_truthy) { write(is_truthy ? ",\"data\":true,\"truthy\":true," : ",\"data\":true,"); }

bool wants_changes() { return whole_of(request.items[3]); }

}  // namespace judge

int main() {
    using namespace judge;
    FILE *requests = fdopen(3, "r"), *replies = fdopen(4, "w");
    char *line = nullptr;
    std::size_t capacity = 0;
    std::fflush(stdout);
    std::fprintf(replies, "{\"required\":%d}\n", required);
    while (!std::fflush(replies) && getline(&line, &capacity, requests) > 0) {
        cursor = line, reply_length = 0;
        try {
            request = parse();
            write("{"), answer();
        } catch (Refusal refusal) {
            reply_length = 0;
            write("{\"refused\":"), write_text(refusal.why, -1);
        }
        for (Block *next; blocks; blocks = next) next = blocks->next, std::free(blocks);
        write("}\n");
        std::fflush(stdout);
        std::fwrite(reply, 1, reply_length, replies);
    }
}
