// The quick route for an unturned box among full cells. It gives the very bits that ab_slide()
// does, or no answer.
#ifndef ABUT_TILES_BOX_SLIDE_H
#define ABUT_TILES_BOX_SLIDE_H

#include "narrow/slide.h"
#include "tiles/clear.h"

enum { AB_MOST_BOX_HITS = 4 };

// For a shape that has area.
AB_INLINE bool is_plain_box(const abut_shape *shape, const abut_pose *pose) {
    return shape->form == FORM_BOX && shape->radius == 0 && pose_is_plain(pose);
}

// Where ab_advance() leaves a body that meets nothing.
AB_INLINE abut_vec moved_freely(abut_vec at, abut_vec delta) {
    abut_vec to = vec_add(at, delta);
    // One test clears nearly every move.
    if (vec_largest(vec_sub(to, at)) > 4 * AB_TINY_COORDINATE) {
        return to;
    }
    return is_standstill(delta) || vec_equal(to, at) ? at : to;
}

typedef struct ab_box {
    abut_bounds core;
    uint32_t ignore;
    ab_reaction reaction; // Slide, stop or bounce.
} ab_box;

// Bounds that hold a box wherever a move can take it.
AB_INLINE abut_bounds box_range(const ab_box *box, abut_vec at, abut_vec delta) {
    abut_bounds start = bounds_moved(box->core, at), range = bounds_swept(start, delta);
    return box->reaction == AB_BOUNCE ? bounds_join(range, bounds_moved(start, vec_neg(delta)))
                                      : range;
}

typedef struct ab_box_hit {
    abut_vec from, step; // The leg that it ended.
    abut_vec at;
    double left;    // As ab_slider::left, after it.
    uint64_t cells; // Of the window. The first is the one that was hit.
} ab_box_hit;

typedef struct ab_box_move {
    abut_vec at, deflected;
    ab_window window;
    uint32_t hit_count;
    ab_box_hit hits[AB_MOST_BOX_HITS];
} ab_box_move;

// Returns false if the box starts in a solid, nears one that is no full cell, or has a close call.
bool ab_slide_box(const abut_map *map, const ab_box *box, abut_vec at, abut_vec delta,
                  ab_box_move *move);

// The same for the surveyed paths that are near solids, and a box that does not bounce. It writes
// where they end, `stride` bytes apart, and returns the bits of those that it has no answer for.
uint64_t ab_slide_boxes(const ab_box *box, const ab_paths *paths, void *ends, size_t stride);

// The cell that one side of a box lies most against.
typedef struct ab_box_touch {
    abut_vec normal;
    double length;
    abut_cell cell;
} ab_box_touch;

// Lists them for the end of a move, and returns how many there are.
size_t ab_box_touches(const ab_box *box, const ab_box_move *move, ab_box_touch touches[4]);

#endif
