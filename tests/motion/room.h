// A random closed room full of clutter, and a body in it. The room is built twice: as a world in
// the library, and as plain geometry against which tests check the library's moves.
//
// Positions are relative to the room's origin, which may be far from the world's.
#ifndef ABUT_TESTS_MOTION_ROOM_H
#define ABUT_TESTS_MOTION_ROOM_H

#include "tiles/model.h"

enum { ROOM_SOLIDS = 768, ROOM_PIECES = 3, ROOM_DIVIDERS = 8 };

// A "zone": the positions at which one piece of the body would overlap one solid. This is their
// Minkowski difference.
typedef struct keep_out {
    blob shape;
    // The outward normal of the edge that starts at each corner.
    abut_vec normals[MOST_CORNERS];
    const blob *solid;
    bool plank; // The solid is one-way, and stops only what comes from above.
} keep_out;

// The centre line of a wall, one pixel thick, that runs right across the room. A body that changes
// sides of it has tunnelled.
typedef struct divider {
    abut_vec point, normal;
} divider;

typedef struct room {
    rng random;
    abut_world *world;
    abut_vec origin;
    double cell, pixel, width;
    double noise; // A distance that rounding could account for.

    abut_shape shape;
    abut_pose pose; // The body's turn and mirror. `pose.at` is zero.
    double size;
    blob pieces[ROOM_PIECES];

    size_t piece_count, solid_count, divider_count, zone_count;
    divider dividers[ROOM_DIVIDERS];
    blob solids[ROOM_SOLIDS];
    keep_out zones[ROOM_SOLIDS * ROOM_PIECES];
    abut_bounds bounds[ROOM_SOLIDS * ROOM_PIECES]; // The bounds of each zone.
} room;

void room_build(room *place, uint64_t seed);
void room_clear(room *place);

typedef struct zone_list {
    size_t count;
    const keep_out *zones[ROOM_SOLIDS * ROOM_PIECES];
} zone_list;

// Lists the zones whose bounds come within `margin` of the bounds of a path.
void zones_near(const room *place, abut_vec from, abut_vec to, double margin, zone_list *near);

// Whether a path comes within `margin` of a zone. A negative margin asks for an overlap of that
// depth. The sharp corners of a zone stay sharp as it grows.
bool path_enters(const keep_out *zone, abut_vec from, abut_vec to, double margin);

// How far a position is beyond the zone's farthest point along the unit vector `normal`.
double height_over(const keep_out *zone, abut_vec at, abut_vec normal);

// The normal of the zone's straight face that a position is within `gap` of, and more than `margin`
// from the ends of. Zero if there is no such face.
abut_vec face_at(const keep_out *zone, abut_vec at, double gap, double margin);

// Whether every piece of the body is within the outer walls.
bool is_indoors(const room *place, abut_vec at);

// Whether any piece of the body changes sides of a dividing wall between two positions.
bool crosses_a_divider(const room *place, abut_vec from, abut_vec to);

#endif
