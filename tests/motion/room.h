// A closed, cluttered room and a body in it, kept twice: in the library, and as plain geometry.
// Positions are from the room's origin, which may be far out.
#ifndef ABUT_TESTS_MOTION_ROOM_H
#define ABUT_TESTS_MOTION_ROOM_H

#include "tiles/model.h"

enum { ROOM_SOLIDS = 768, ROOM_PIECES = 3, ROOM_FENCES = 8 };

// The positions that one solid forbids to one piece of the body.
typedef struct keep_out {
    blob shape;
    abut_vec normals[MOST_CORNERS]; // Of the edge from each corner.
    const blob *solid;
    bool plank; // Solid only from -y.
} keep_out;

// The middle line of a wall, one pixel thick, that runs right across the room.
typedef struct fence {
    abut_vec point, normal;
} fence;

typedef struct room {
    rng random;
    abut_world *world;
    abut_vec origin;
    double cell, pixel, width;
    double noise; // A distance that rounding could account for.

    abut_shape shape;
    abut_pose pose; // Without a position.
    double size;
    blob pieces[ROOM_PIECES];

    size_t piece_count, solid_count, fence_count, zone_count;
    fence fences[ROOM_FENCES];
    blob solids[ROOM_SOLIDS];
    keep_out zones[ROOM_SOLIDS * ROOM_PIECES];
    abut_bounds bounds[ROOM_SOLIDS * ROOM_PIECES]; // Of each zone.
} room;

void room_build(room *place, uint64_t seed);
void room_clear(room *place);

// The zones whose bounds come within `margin` of those of a path.
typedef struct zone_list {
    size_t count;
    const keep_out *zones[ROOM_SOLIDS * ROOM_PIECES];
} zone_list;

void zones_near(const room *place, abut_vec from, abut_vec to, double margin, zone_list *near);

// Whether a path comes nearer to a zone than `margin`, which may be below zero. The sharp corners
// of a zone stay sharp as it grows.
bool path_enters(const keep_out *zone, abut_vec from, abut_vec to, double margin);

// How far a position is beyond the zone's farthest reach along a unit vector.
double height_over(const keep_out *zone, abut_vec at, abut_vec normal);

// The normal of the straight face that a position is within `gap` of, more than `margin` from its
// ends. Zero if there is none.
abut_vec face_at(const keep_out *zone, abut_vec at, double gap, double margin);

// Whether every piece of the body is within the outer walls.
bool is_indoors(const room *place, abut_vec at);

// Whether any piece of the body has changed sides of any fence.
bool crosses_a_fence(const room *place, abut_vec from, abut_vec to);

#endif
