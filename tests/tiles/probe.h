// A "probe" is a random body in a model (model.h), with brute-force answers about that body. All
// positions are measured from the model's origin.
#ifndef TESTS_TILES_PROBE_H
#define TESTS_TILES_PROBE_H

#include "tiles/model.h"

// A "zone" is the set of positions at which one piece of the body meets one solid. The body is free
// at a position that is inside no zone.
typedef struct zone {
    blob shape;
    const model_solid *solid;
    const blob *piece;
} zone;

typedef struct probe {
    model *world;
    abut_shape shape;
    abut_pose pose; // The body's turn and mirroring. The position is zero.
    abut_vec last_move;
    double size, noise;
    bool has_area, exact;
    bool passes_ends; // The body may pass the end of a one-way solid, as it does in a move.
    size_t piece_count, zone_count;
    blob pieces[MOST_BODY_PIECES];
    zone zones[MOST_BODY_PIECES * MOST_SOLIDS];
} probe;

typedef enum body_kinds { ALL_BODIES, WITH_AREA, ONLY_POINTS } body_kinds;

// Runs `check` on `bodies` bodies in each of `maps` maps, and edits the map after each body. A
// failure prints its seed. Set ABUT_TEST_SEED to start from that seed.
void for_random_bodies(size_t maps, int bodies, body_kinds kinds, void (*check)(probe *body));

// Runs `check` on `bodies` bodies in the one map that has this seed.
void for_bodies_of_seed(uint64_t seed, int bodies, body_kinds kinds, void (*check)(probe *body));

// Asserts a condition. On failure, prints the variable `body`, which must be in scope, and the
// solids that are near it at position `at`.
#define expect(at, condition, ...)                                                                 \
    ((condition) ? (void)0                                                                         \
                 : (print_scene(body, at), print_error(__VA_ARGS__), print_error("\n"),            \
                    _fail(__FILE__, __LINE__)))
void print_scene(const probe *body, abut_vec at);

abut_vec random_place(probe *body);
abut_vec random_move(probe *body);
abut_pose pose_at(const probe *body, abut_vec at);

// The body's least signed distance from any solid that is not one-way, at a position or on a path.
double clearance(const probe *body, abut_vec at);
double path_clearance(const probe *body, abut_vec from, abut_vec to);

// How many zones are within `gap` of a position.
int count_touching(const probe *body, abut_vec at, double gap);

// Checks that no solid, one-way or not, should have stopped the body on this path.
void expect_open_path(const probe *body, abut_vec from, abut_vec to);

// The body's least signed distance from a tile that the library has reported.
double distance_to_tile(const probe *body, abut_vec at, const abut_tile_ref *tile);

// The body's greatest penetration depth into a tile along a path.
double depth_in_tile(const probe *body, abut_vec from, abut_vec to, const abut_tile_ref *tile);

// Checks that the body is within `gap` of the tile, and against a face of the tile that has this
// normal and is not an internal edge.
void expect_exposed(const probe *body, abut_vec at, abut_vec normal, const abut_tile_ref *tile,
                    double gap);

#endif
