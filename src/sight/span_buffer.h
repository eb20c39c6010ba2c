// The span buffer of the current sector: which blocker is nearest in each direction. See sight.h.
// If memory runs out, these functions set ab_look::out_of_memory.
#ifndef ABUT_SIGHT_SPAN_BUFFER_H
#define ABUT_SIGHT_SPAN_BUFFER_H

#include "sight/sight.h"

// Makes `sector` the current one, with nothing blocking its `slopes`.
void ab_begin_sector(ab_look *look, uint32_t sector, ab_slopes slopes);

// Adds the face from `a` to `b`, which must run clockwise as seen from the eye.
void ab_add_blocker(ab_look *look, abut_vec a, abut_vec b, const ab_source *source);

// Blocks these slopes at the eye itself, because they lead into a solid that the eye touches.
void ab_block_at_eye(ab_look *look, ab_slopes slopes, const ab_source *source);

// A depth beyond which nothing can be seen within these slopes. It is at most the radius.
double ab_deepest_seen(const ab_look *look, ab_slopes slopes);

#endif
