/* What serve.c and the code after the source share. Every name has a prefix, and the source's macros
 * lose the keywords that are needed here. */
#undef main
#undef char
#undef const
#undef double
#undef float
#undef int
#undef long
#undef return
#undef static
#undef unsigned
#undef void

/* A number, or a pointer to one through `depth` levels: the fields of serve.c's `type`. */
struct judge_type {
    int judge_size, judge_is_real, judge_is_unsigned, judge_depth, judge_is_complex;
};

/* The bytes of an argument or a result. */
typedef char judge_slot[32] __attribute__((__aligned__(16)));

/* The size is 0 if nothing was returned. */
struct judge_result {
    struct judge_type judge_type;
    int judge_is_truthy;
    judge_slot judge_slot;
};

/* The parameters end with a size of 0. The last two tell whether the cases' answers lie at an address, and are text. */
int judge_serve(void (*)(judge_slot *, struct judge_result *), const struct judge_type *, int, int);

#define JUDGE_IS_POINTER(value) (__builtin_classify_type(value) == 5)
#define JUDGE_IS_COMPLEX(value) (__builtin_classify_type(value) == 9)
#define JUDGE_IS_REAL(value) \
    _Generic(value, float _Complex: 1, double _Complex: 1, long double _Complex: 1, default: __builtin_classify_type(value) == 8)
#define JUDGE_IS_UNSIGNED(value) \
    _Generic(value, unsigned char: 1, unsigned short: 1, unsigned: 1, unsigned long: 1, unsigned long long: 1, unsigned __int128: 1, default: 0)
/* What a pointer points to, and anything else as it is. */
#define JUDGE_TARGET(value) \
    __builtin_choose_expr(JUDGE_IS_POINTER(value), *__builtin_choose_expr(JUDGE_IS_POINTER(value), _Generic(value, void *: "", default: value), ""), value)
#define JUDGE_TYPE_OF(value, depth) JUDGE_TYPE_FROM((*(__typeof__(JUDGE_TARGET(JUDGE_TARGET(value))) *)0), value, depth)
#define JUDGE_TYPE_FROM(bottom, value, depth) \
    {sizeof bottom, JUDGE_IS_REAL(bottom), JUDGE_IS_UNSIGNED(bottom), \
     depth + JUDGE_IS_POINTER(value) + JUDGE_IS_POINTER(JUDGE_TARGET(value)), JUDGE_IS_COMPLEX(bottom)}
/* The base may itself be a name for a pointer. */
#define JUDGE_TYPE(base, depth) JUDGE_TYPE_OF((*(base *)0), depth)
#define JUDGE_KEEP(call, kept) \
    __auto_type judge_value = call; \
    kept->judge_type = (struct judge_type)JUDGE_TYPE_OF(judge_value, 0); \
    kept->judge_is_truthy = !!judge_value; \
    __builtin_memcpy(kept->judge_slot, &judge_value, sizeof judge_value)
