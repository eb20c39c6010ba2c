// A `quad` is four floats in plain C. lanes_from_quads.h joins two quads into eight lanes. The
// names get the suffix of their width: see per_width.h.
#include "base/strict.h"

#include <stdint.h>
#include <string.h>

typedef struct quad {
    float x, y, z, w;
} quad;

AB_INLINE quad quad_load(const float *from) { return (quad){from[0], from[1], from[2], from[3]}; }
AB_INLINE void quad_store(float *to, quad a) { memcpy(to, &a, sizeof a); }
AB_INLINE quad quad_all(float x) { return (quad){x, x, x, x}; }
AB_INLINE float quad_first(quad a) { return a.x; }
AB_INLINE quad quad_swap_halves(quad a) { return (quad){a.z, a.w, a.x, a.y}; }
AB_INLINE quad quad_swap_pairs(quad a) { return (quad){a.y, a.x, a.w, a.z}; }

AB_INLINE quad quad_add(quad a, quad b) {
    return (quad){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
AB_INLINE quad quad_sub(quad a, quad b) {
    return (quad){a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}
AB_INLINE quad quad_mul(quad a, quad b) {
    return (quad){a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w};
}
AB_INLINE quad quad_div(quad a, quad b) {
    return (quad){a.x / b.x, a.y / b.y, a.z / b.z, a.w / b.w};
}

AB_INLINE uint32_t quad_above(quad a, quad b) {
    return (uint32_t)(a.x > b.x) | (uint32_t)(a.y > b.y) << 1 | (uint32_t)(a.z > b.z) << 2 |
           (uint32_t)(a.w > b.w) << 3;
}

AB_INLINE quad quad_if_above(quad a, quad b, quad yes, quad no) {
    return (quad){a.x > b.x ? yes.x : no.x, a.y > b.y ? yes.y : no.y, a.z > b.z ? yes.z : no.z,
                  a.w > b.w ? yes.w : no.w};
}

AB_INLINE quad quad_min(quad a, quad b) { return quad_if_above(b, a, a, b); }
AB_INLINE quad quad_max(quad a, quad b) { return quad_if_above(a, b, a, b); }
