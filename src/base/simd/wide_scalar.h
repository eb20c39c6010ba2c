// The operations of wide.h on a lone double in plain C. The names get the suffix of their width:
// see per_width.h.
#include "base/vec.h"

typedef double wide;
enum { WIDE_COUNT = 1 };

typedef struct wide_vec {
    wide x, y;
} wide_vec;

LANES_INLINE wide wide_all(double x) { return x; }
LANES_INLINE wide wide_abs(wide a) { return fabs(a); }
LANES_INLINE wide wide_sqrt(wide a) { return sqrt(a); }
LANES_INLINE wide wide_min(wide a, wide b) { return lesser(a, b); }
LANES_INLINE wide wide_max(wide a, wide b) { return greater(a, b); }
LANES_INLINE wide wide_load_floats(const float *from) { return *from; }
LANES_INLINE void wide_store_floats(float *to, wide a) { *to = (float)a; }
LANES_INLINE uint32_t wide_above(wide a, wide b) { return a > b; }
LANES_INLINE wide wide_if_above(wide a, wide b, wide yes, wide no) { return a > b ? yes : no; }
LANES_INLINE wide wide_of(const double *numbers) { return *numbers; }
LANES_INLINE wide_vec wide_gather(const abut_vec *const *from) {
    return (wide_vec){from[0]->x, from[0]->y};
}
LANES_INLINE void wide_scatter(abut_vec *const *to, size_t at, wide_vec v) {
    to[0][at] = vec(v.x, v.y);
}
