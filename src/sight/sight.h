// The inside of an abut_sight, and the state of one look.
//
// Sight is found with a span buffer, as in a scanline renderer. The directions from the eye are cut
// into four "sectors", around +x, +y, -x and -y. A sector's own axes have x forwards and y
// clockwise from it, so a direction is a "slope" y / x from -1 to 1, and x is the "depth".
//
//          slope -1 .'|
//                 .'  |  span: the radius
//         eye   o ----+--
//                 '.  ## span: a blocker
//          slope +1 '.##
//
//   blocker  A straight face that looks towards the eye.
//   span     A range of slopes, and the blocker that is nearest in all of it.
//
// A slope is one correctly rounded division, so two faces that share a vertex get the same slope
// for it, and their spans leave no gap.
//
//   look.c          Checks the arguments, and fills each sector from the layers and the bodies.
//   scan_grid.c     Finds the blockers of an orthogonal layer, front to back.
//   solid_faces.c   Finds the blockers of any convex solid.
//   span_buffer.c   Keeps the nearest blocker of each direction.
//   trace_edges.c   Turns the spans into the polygon.
//   seen_*.c        List the bodies and cells that the polygon reaches.
#ifndef ABUT_SIGHT_SIGHT_H
#define ABUT_SIGHT_SIGHT_H

#include "world/query/query.h"

#include <abut/sight.h>

// The blocker of a span in which nothing blocks.
#define AB_NO_BLOCKER UINT32_MAX

typedef struct ab_slopes {
    double low, high;
} ab_slopes;

// A face from `a` to `b`, clockwise as seen from the eye. If the eye touches the solid, both ends
// are the eye.
typedef struct ab_blocker {
    abut_vec a, b;             // In the world.
    abut_vec local_a, local_b; // From the eye, in the sector's axes.
    ab_slopes slopes;          // Those of `a` and `b`. An end behind the eye has an infinite one.
    ab_source source;
} ab_blocker;

typedef struct ab_sight_span {
    ab_slopes slopes;
    uint32_t blocker, sector;
} ab_sight_span;

struct abut_sight {
    abut_allocator allocator;
    abut_vec eye;
    double rounding;     // See sight_tolerance().
    ab_array edges;      // Of abut_sight_edge.
    ab_array blockers;   // Of ab_blocker.
    ab_array spans;      // Of ab_sight_span, clockwise. The current sector's come last.
    ab_array windows[2]; // Of ab_slopes, for scan_grid.c.
    ab_array marks;      // Of uint32_t, for seen_cells.c.
};

typedef struct ab_look {
    abut_sight *sight;
    const ab_query *query;
    double radius;
    double chord_angle; // The widest angle of an arc that one chord may stand for.
    bool has_cone;
    bool out_of_memory;
    uint32_t sector;
    size_t first_span; // The first span of `sector`.
    ab_slopes clip;    // Blockers are added within these slopes only.
} ab_look;

// Lengths within this many roundings count as equal. It is above AB_TOUCH_ROUNDINGS, so an eye that
// is not inside a solid is outside it or counts as on it.
enum { SIGHT_ROUNDINGS = 4 };

// The length below which two positions, about `distance` from the eye, count as one.
AB_INLINE double sight_tolerance(const abut_sight *sight, double distance) {
    return sight->rounding + SIGHT_ROUNDINGS * rounding_error(0, distance);
}

// Turns a vector of the world into a sector's axes, without rounding.
AB_INLINE abut_vec into_sector(uint32_t sector, abut_vec v) {
    v = sector & 1 ? vec_outward(v) : v;
    return sector & 2 ? vec_neg(v) : v;
}

AB_INLINE abut_vec out_of_sector(uint32_t sector, abut_vec v) { return into_sector(0 - sector, v); }

// Makes zero of an offset from the eye that is only rounding, which puts the eye on a grid line.
AB_INLINE double snap_to_eye(const ab_look *look, double offset) {
    return fabs(offset) <= look->sight->rounding ? 0 : offset;
}

// A point of the world, measured from the eye in the current sector's axes.
AB_INLINE abut_vec seen_from_eye(const ab_look *look, abut_vec point) {
    abut_vec local = into_sector(look->sector, vec_sub(point, look->sight->eye));
    return vec(snap_to_eye(look, local.x), snap_to_eye(look, local.y));
}

// The slope of a point. A point that is not ahead of the eye is infinitely far to its side.
AB_INLINE double slope_at(double depth, double side) {
    if (depth > 0) {
        return side / depth;
    }
    return side == 0 ? 0 : side * INFINITY;
}

// The slopes that a box covers. The box is in the sector's axes, and must reach ahead of the eye.
AB_INLINE ab_slopes slopes_of_box(abut_bounds box) {
    return (ab_slopes){slope_at(box.min.y < 0 ? box.min.x : box.max.x, box.min.y),
                       slope_at(box.max.y > 0 ? box.min.x : box.max.x, box.max.y)};
}

AB_INLINE ab_slopes slopes_common(ab_slopes a, ab_slopes b) {
    return (ab_slopes){greater(a.low, b.low), lesser(a.high, b.high)};
}

// How far from `a` to `b` a blocker is met at a slope, from 0 to 1.
AB_INLINE double blocker_fraction(const ab_blocker *blocker, double slope) {
    if (slope <= blocker->slopes.low || slope >= blocker->slopes.high) {
        return slope > blocker->slopes.low;
    }
    double before = slope * blocker->local_a.x - blocker->local_a.y;
    double after = blocker->local_b.y - slope * blocker->local_b.x;
    return before > 0 ? before / (before + greater(after, 0)) : 0;
}

// Whether the query's `accept` lets a tile's solid block sight.
AB_INLINE bool look_accepts_tile(const ab_look *look, const ab_source *source) {
    const abut_world_query *options = look->query->options;
    if (!options->accept) {
        return true;
    }
    abut_found name = ab_name_query_target(look->query, source);
    return options->accept(options->context, &name);
}

#endif
