/* Lays each request out as C's numbers and arrays, calls the function, and replies; see docs/harnesses.md. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "serve.h"

enum {
    MOST_PARAMETERS = 64,
    /* Golfers read and write past both ends of what they are given. */
    MARGIN = 64,
    ROOM = 1 << 16,
    BUFFER_SIZE = 1 << 20,
    ARENA_SIZE = 1 << 28,
    /* The arena's addresses must fit in the ints in which golfers keep them. */
    ARENA_ADDRESS = 0x6f000000,
    /* Fills a buffer whose end is to be found. */
    JUNK = 0x5b,
    /* The value of a spare parameter. It is negative, so that it cannot serve as the length of a padded array. */
    SPARE = -0x5b5b5b5b,
};

enum kind { NOTHING, NUMBER, TEXT, LIST };

struct type {
    int size, is_real, is_unsigned, depth, is_complex;
};

/* An address is held as an integer. */
struct number {
    __int128 integer;
    long double real, imaginary;
};

struct result {
    struct type type;
    struct number slot;
};

struct value {
    enum kind kind;
    int is_whole;
    struct number number;
    /* Of the bytes of a text, or the items of a list. */
    long length;
    char *text;
    struct value *items;
    /* Where and how it was laid out. */
    char *address;
    struct type type;
};

static void (*call)(judge_slot *, struct judge_result *);
static const struct judge_type *parameters;
static int wants_address, wants_text;
/* Only its start is open, so that a function that is given a wrong length soon crashes. */
static char *arena;
static long arena_used, arena_open;
static char *cursor;
static const char *refusal;
static FILE *replies;

static void *allocate(long size) {
    char *start = arena + arena_used + MARGIN;
    arena_used += MARGIN + (size + 15) / 16 * 16;
    if (arena_used + ROOM > arena_open) {
        arena_open = (arena_used / ROOM + 2) * ROOM;
        if (arena_open > ARENA_SIZE || mprotect(arena, arena_open, PROT_READ | PROT_WRITE)) {
            fputs("the arguments are too large\n", stderr);
            exit(1);
        }
    }
    return start;
}

static char *append_utf8(char *end, unsigned code) {
    int more = (code > 0x7f) + (code > 0x7ff) + (code > 0xffff);
    *end++ = more ? 0xff80 >> more | code >> 6 * more : code;
    while (more--) *end++ = 0x80 | (code >> 6 * more & 63);
    return end;
}

static unsigned parse_hex(void) {
    char digits[5] = {0};
    memcpy(digits, cursor, 4);
    cursor += 4;
    return strtoul(digits, 0, 16);
}

/* The text takes the place of its own spelling, which is never shorter. */
static void parse_text(struct value *value) {
    char *end = value->text = cursor;
    while (*cursor != '"') {
        if (*cursor++ != '\\') {
            *end++ = cursor[-1];
        } else if (*cursor++ != 'u') {
            const char *escape = strchr("b\bf\fn\nr\rt\t", cursor[-1]);
            *end++ = escape ? escape[1] : cursor[-1];
        } else {
            unsigned code = parse_hex();
            if (code >> 10 == 0x36 && *cursor == '\\') cursor += 2, code = 0x10000 + ((code & 1023) << 10 | (parse_hex() & 1023));
            end = append_utf8(end, code);
        }
    }
    cursor++;
    value->length = end - value->text;
    *end = 0;
}

static struct value parse(void) {
    struct value value = {NOTHING};
    char *start = cursor += strspn(cursor, " ,:");
    if (*cursor == '[' || *cursor == '{') {
        if (*cursor++ == '{') refusal = "C has no maps";
        for (value.kind = LIST; *(cursor += strspn(cursor, " ")) != ']' && *cursor != '}'; value.length++) {
            if (!(value.length & (value.length - 1))) value.items = realloc(value.items, (2 * value.length + 1) * sizeof value);
            value.items[value.length] = parse();
        }
        cursor++;
    } else if (*cursor == '"') {
        cursor++;
        value.kind = TEXT;
        parse_text(&value);
    } else {
        cursor += strcspn(cursor, " ,]}");
        value.kind = *start == 'n' ? NOTHING : NUMBER;
        value.number.real = *start == 't' ? 1 : strtold(start, 0);
        value.number.integer = value.number.real;
        value.is_whole = value.number.integer == value.number.real;
        if (start + strspn(start, "-0123456789") == cursor && cursor - start < 39) {
            value.number.integer = 0;
            for (char *digit = start + (*start == '-'); digit < cursor; digit++)
                value.number.integer = 10 * value.number.integer + (*start == '-' ? '0' - *digit : *digit - '0');
        } else if (value.number.real > 1e19 || value.number.real < -1e19) {
            value.is_whole = 0;
        }
    }
    return value;
}

static void release(struct value *value) {
    for (long place = 0; value->kind == LIST && place < value->length; place++) release(value->items + place);
    free(value->items);
}

static int size_of(struct type type) { return type.depth ? (int)sizeof(void *) : type.size; }

static struct type item_of(struct type type) {
    type.depth--;
    return type;
}

static struct type type_of(struct judge_type type) {
    return (struct type){type.judge_size, type.judge_is_real, type.judge_is_unsigned, type.judge_depth, type.judge_is_complex};
}

static struct type part_of(struct type complex) { return (struct type){complex.size / 2, complex.is_real}; }

static void store(char *address, struct type type, struct number slot) {
    if (type.is_complex && !type.depth) {
        store(address, part_of(type), slot);
        store(address + type.size / 2, part_of(type), (struct number){slot.imaginary, slot.imaginary});
    } else if (!type.is_real || type.depth) memcpy(address, &slot.integer, size_of(type) < 16 ? size_of(type) : 16);
    else if (type.size == 4) *(float *)address = slot.real;
    else if (type.size == 8) *(double *)address = slot.real;
    else *(long double *)address = slot.real;
}

static struct number load(const char *address, struct type type) {
    struct number slot = {0};
    int size = size_of(type) < 16 ? size_of(type) : 16;
    if (type.is_complex && !type.depth) {
        struct number second = load(address + type.size / 2, part_of(type));
        slot = load(address, part_of(type));
        slot.imaginary = second.real + second.integer;
    } else if (type.is_real && !type.depth) {
        slot.real = size == 4 ? *(float *)address : size == 8 ? *(double *)address : *(long double *)address;
    } else {
        slot.integer = !type.is_unsigned && address[size - 1] & 128 ? -1 : 0;
        memcpy(&slot.integer, address, size);
    }
    return slot;
}

/* The type of the array whose address is kept in an integer. */
static struct type usual_array(int is_text) { return (struct type){is_text ? 1 : 4, 0, 0, 1}; }

static struct number lay_out(struct value *value, struct type type, const char *form, long room) {
    int is_pair = value->kind == LIST && value->length == 2 && value->items[0].kind == NUMBER && value->items[1].kind == NUMBER;
    if (is_pair && type.is_complex && !type.depth) {
        struct number number = lay_out(value->items, part_of(type), "", 0);
        number.imaginary = lay_out(value->items + 1, part_of(type), "", 0).real;
        value->kind = NUMBER;
        return number;
    }
    if (value->kind == NUMBER && type.depth == 1 && room == ROOM && !strcmp(form, "pointer")) {
        value->type = type;
        value->address = allocate(size_of(item_of(type)));
        store(value->address, item_of(type), lay_out(value, item_of(type), "", 0));
        return (struct number){(long)value->address};
    }
    if (value->kind == NUMBER) {
        __int128 high = type.size < 16 ? value->number.integer >> (8 * type.size - 1) : 0;
        if (type.depth) refusal = "it takes a pointer in the place of a number";
        else if (!type.is_real && (!value->is_whole || high > 1 || high < -1)) refusal = "a number does not fit its type";
        else if (!strcmp(form, "terminated") && !value->number.real) refusal = "a list holds a 0";
        return value->number;
    }
    if (!type.depth && (type.is_real || type.is_complex || type.size < 4)) refusal = "it takes a number in the place of an array";
    if (!type.depth) type = usual_array(value->kind == TEXT || (value->kind == NOTHING && wants_text));
    struct type item = item_of(type);
    if (value->kind == NOTHING) room = BUFFER_SIZE;
    value->type = type;
    value->address = allocate((value->length + 8) * size_of(item) + room);
    if (value->kind == TEXT) {
        if (size_of(item) != 1) refusal = "it takes no string there";
        memcpy(value->address, value->text, value->length);
    } else if (value->kind == LIST) {
        for (long place = 0; place < value->length; place++)
            store(value->address + place * size_of(item), item, lay_out(value->items + place, item, form, MARGIN));
    } else if (!*form) {
        refusal = "C has no null";
    } else if (item.depth) {
        for (long row = 0; row < 1024; row++) ((char **)value->address)[row] = allocate(1024);
    } else if (!strcmp(form, "filled")) {
        memset(value->address, JUNK, room);
    }
    return (struct number){(long)value->address};
}

/* The kernel refuses to copy from an address that the process could not read. */
static int is_readable(const char *address) {
    static int ends[2];
    char byte;
    if (address >= arena && address < arena + arena_open) return 1;
    if (!ends[1] && pipe(ends)) return 0;
    return write(ends[1], address, 1) == 1 && read(ends[0], &byte, 1) == 1;
}

static void write_number(struct number slot, struct type type) {
    char digits[48], *start = digits + sizeof digits;
    if (type.is_complex) {
        fputc('"', replies);
        write_number(slot, part_of(type));
        if (!(slot.imaginary < 0)) fputc('+', replies);
        write_number((struct number){slot.imaginary, slot.imaginary}, part_of(type));
        fputs("i\"", replies);
        return;
    }
    if (type.is_real) {
        if (slot.real != slot.real) fputs("NaN", replies);
        else if (slot.real - slot.real != 0) fputs(slot.real < 0 ? "-Infinity" : "Infinity", replies);
        else {
            /* The fewest digits that give the number back. */
            int precision = 6;
            do snprintf(digits, sizeof digits, "%.*Lg", precision, slot.real);
            while (++precision < 22 && slot.real != (type.size == 4 ? strtof(digits, 0) : type.size == 8 ? strtod(digits, 0) : strtold(digits, 0)));
            if (slot.real < 1e19 && slot.real > -1e19 && slot.real == (__int128)slot.real) fprintf(replies, "%.0Lf", slot.real);
            else fputs(digits, replies);
        }
        return;
    }
    int is_negative = slot.integer < 0 && !type.is_unsigned;
    unsigned __int128 rest = is_negative ? -(unsigned __int128)slot.integer : (unsigned __int128)slot.integer;
    *--start = 0;
    do *--start = '0' + rest % 10;
    while (rest /= 10);
    fprintf(replies, is_negative ? "-%s" : "%s", start);
}

static void write_text(const char *text, long length) {
    fputc('"', replies);
    for (long place = 0; length < 0 ? text[place] : place < length; place++) {
        unsigned char byte = text[place];
        if (byte < 32 || byte == '"' || byte == '\\') fprintf(replies, "\\u%04x", byte);
        else fputc(byte, replies);
    }
    fputc('"', replies);
}

/* With the length -1, the array ends at its first 0. `given` is the argument that lies there, if one does. */
static void write_array(const char *address, struct type type, long length, const struct value *given) {
    struct type item = item_of(type);
    int was_list = given && given->kind == LIST;
    if (length < -1 || !is_readable(address)) return (void)fputs("null", replies);
    if (size_of(item) == 1 && !was_list) return write_text(address, length);
    fputc('[', replies);
    for (long place = 0; length < 0 || place < length; place++, address += size_of(item)) {
        if ((long)address % 4096 < size_of(item) && !is_readable(address + size_of(item) - 1)) break;
        struct number slot = load(address, item);
        if (length < 0 && !slot.integer && !slot.real && !slot.imaginary) break;
        if (place) fputc(',', replies);
        const struct value *row = was_list && given->length ? given->items + (place < given->length ? place : 0) : 0;
        if (row && row->kind != NUMBER) write_array((char *)(long)slot.integer, row->type, row->kind == LIST ? row->length : -1, row);
        else if (item.depth) write_array((char *)(long)slot.integer, item, -1, 0);
        else write_number(slot, item);
    }
    fputc(']', replies);
}

/* How many items an argument has after the call: -1 if a 0 ends it, and -2 if the function has given no length. */
static long length_left(const struct value *value, const char *form, const struct value *all, const struct result *result) {
    int size = size_of(item_of(value->type));
    if (!strcmp(form, "counted") || !strcmp(form, "shortened")) {
        __int128 count = result->slot.integer;
        return count >= 0 && count <= value->length + ROOM ? count : -2;
    }
    if (!strcmp(form, "filled")) {
        long end = BUFFER_SIZE;
        while (end && value->address[end - 1] == JUNK) end--;
        return (end + size - 1) / size;
    }
    for (long place = 0; !strcmp(form, "sized") && place < all->length; place++)
        if (all->items[place].kind >= TEXT) return all->items[place].length;
    return value->kind == LIST && (!*form || !strcmp(form, "range") || !strcmp(form, "pointer")) ? value->length : -1;
}

static void write_argument(const struct value *all, long place, const char *form, const struct result *result) {
    const struct value *value = all->items + place;
    if (value->kind == NUMBER && !value->address) return (void)fputs("null", replies);
    struct type item = item_of(value->type);
    if (value->kind == NUMBER || (!strcmp(form, "buffer") && !wants_address && !item.depth && item.size > 1)) write_number(load(value->address, item), item);
    else write_array(value->address, value->type, length_left(value, form, all, result), value);
}

static void write_result(const struct value *all, const struct value *forms, const struct result *result) {
    struct type type = result->type;
    char *address = (char *)(long)result->slot.integer;
    /* A function with no declared type returns an int, which may hold an address. */
    if ((type.is_real || type.is_complex) && !type.depth) return write_number(result->slot, type);
    if (!type.depth && !(wants_address && is_readable(address))) return write_number(result->slot, type);
    for (long place = 0; place < all->length; place++)
        if (address && all->items[place].address == address) return write_argument(all, place, forms[place].text, result);
    write_array(address, type.depth ? type : usual_array(wants_text), -1, 0);
}

static void answer(struct value *request) {
    struct value *all = request->items, *forms = request->items[1].items;
    judge_slot slots[MOST_PARAMETERS];
    struct judge_result kept = {{0}};
    long count = 0, given = 0;
    for (; parameters[count].judge_size && count < MOST_PARAMETERS; count++) {
        struct type type = type_of(parameters[count]);
        /* Spare parameters are a golfer's local variables, and have no value to rely on. */
        if (given == all->length) {
            store(slots[count], type, (struct number){SPARE, SPARE, SPARE});
            continue;
        }
        struct value *value = all->items + given;
        const char *form = forms[given++].text;
        store(slots[count], type, lay_out(value, type, form, ROOM));
        if (!strcmp(form, "range") && value->kind == LIST && parameters[count + 1].judge_size && count + 1 < MOST_PARAMETERS) {
            count++;
            store(slots[count], type_of(parameters[count]), (struct number){(long)(value->address + value->length * size_of(item_of(value->type)))});
        }
    }
    if (given < all->length || parameters[count].judge_size) refusal = "they differ from its parameters in number";
    if (refusal) {
        fprintf(replies, "{\"refused\":\"%s\"}", refusal);
        return;
    }
    if (request->items[2].number.integer) setvbuf(stdout, 0, _IONBF, 0);
    call(slots, &kept);
    struct result result = {type_of(kept.judge_type)};
    if (result.type.size) result.slot = load(kept.judge_slot, result.type);
    fflush(stdout);
    fputs("{\"arguments\":[", replies);
    for (long place = 0; request->items[3].number.integer && place < all->length; place++) {
        if (place) fputc(',', replies);
        write_argument(all, place, forms[place].text, &result);
    }
    fputc(']', replies);
    if (result.type.size) {
        fprintf(replies, ",\"data\":true,\"truthy\":%s,\"returned\":", kept.judge_is_truthy ? "true" : "false");
        write_result(all, forms, &result);
    }
    fputc('}', replies);
}

int judge_serve(void (*function)(judge_slot *, struct judge_result *), const struct judge_type *types, int has_address, int has_text) {
    FILE *requests = fdopen(3, "r");
    char *line = 0;
    size_t capacity = 0;
    call = function, parameters = types, wants_address = has_address, wants_text = has_text;
    arena = mmap((void *)ARENA_ADDRESS, ARENA_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    replies = fdopen(4, "w");
    fflush(stdout);
    fputs("{}\n", replies);
    while (!fflush(replies) && getline(&line, &capacity, requests) > 0) {
        if (arena_used > ROOM) memset(arena + ROOM, 0, arena_used - ROOM);
        arena_used = ROOM;
        refusal = 0;
        cursor = line;
        struct value request = parse();
        answer(&request);
        release(&request);
        fputc('\n', replies);
    }
    return 0;
}
