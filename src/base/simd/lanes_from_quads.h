// The operations of lanes.h for every width but AVX2, with the eight floats held as two `quad`s of
// four. Include a quad_*.h first. This header is compiled once for each width: see per_width.h.

#undef LANES_FUNCTION // Another width may have defined it.
#define LANES_FUNCTION
#define LANES_INLINE AB_INLINE LANES_FUNCTION

typedef struct lanes {
    quad low, high;
} lanes;

LANES_INLINE lanes lanes_load(const float *from) {
    return (lanes){quad_load(from), quad_load(from + 4)};
}
LANES_INLINE lanes lanes_all(float x) { return (lanes){quad_all(x), quad_all(x)}; }
LANES_INLINE float lanes_first(lanes a) { return quad_first(a.low); }

LANES_INLINE void lanes_store(float *to, lanes a) {
    quad_store(to, a.low);
    quad_store(to + 4, a.high);
}

#define LANES_BY_HALVES(name)                                                                      \
    LANES_INLINE lanes lanes_##name(lanes a, lanes b) {                                            \
        return (lanes){quad_##name(a.low, b.low), quad_##name(a.high, b.high)};                    \
    }
LANES_BY_HALVES(add)
LANES_BY_HALVES(sub)
LANES_BY_HALVES(mul)
LANES_BY_HALVES(div)
LANES_BY_HALVES(min)
LANES_BY_HALVES(max)

LANES_INLINE uint32_t lanes_above(lanes a, lanes b) {
    return quad_above(a.low, b.low) | quad_above(a.high, b.high) << 4;
}

LANES_INLINE lanes lanes_if_above(lanes a, lanes b, lanes yes, lanes no) {
    return (lanes){quad_if_above(a.low, b.low, yes.low, no.low),
                   quad_if_above(a.high, b.high, yes.high, no.high)};
}

LANES_INLINE lanes lanes_largest(lanes a) {
    quad most = quad_max(a.low, a.high);
    most = quad_max(most, quad_swap_halves(most));
    most = quad_max(most, quad_swap_pairs(most));
    return (lanes){most, most};
}
