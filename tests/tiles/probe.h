// A random body in a model, and brute-force answers about it. Positions are from the model's
// origin.
#ifndef TESTS_TILES_PROBE_H
#define TESTS_TILES_PROBE_H

#include "tiles/model.h"

// The positions that one solid forbids to one piece of the body.
typedef struct zone {
    blob shape;
    const model_solid *solid;
    const blob *piece;
} zone;

typedef struct probe {
    model *world;
    abut_shape shape;
    abut_pose pose; // Without a position.
    abut_vec last_move;
    double size, noise;
    bool has_area, exact;
    bool passes_ends; // As a move does: the end of a one-way solid is no wall to it.
    size_t piece_count, zone_count;
    blob pieces[MOST_BODY_PIECES];
    zone zones[MOST_BODY_PIECES * MOST_SOLIDS];
} probe;

typedef enum body_kinds { ALL_BODIES, WITH_AREA, ONLY_POINTS } body_kinds;

// Runs `check` on `bodies` bodies in each of `maps` maps, edited as it goes. A failure names its
// seed, and ABUT_TEST_SEED starts from there.
void for_random_bodies(size_t maps, int bodies, body_kinds kinds, void (*check)(probe *body));

// The same in one of those maps.
void for_bodies_of_seed(uint64_t seed, int bodies, body_kinds kinds, void (*check)(probe *body));

// On failure, prints the `body` in scope and what it touches at `at`.
#define expect(at, condition, ...)                                                                 \
    ((condition) ? (void)0                                                                         \
                 : (print_scene(body, at), print_error(__VA_ARGS__), print_error("\n"),            \
                    _fail(__FILE__, __LINE__)))
void print_scene(const probe *body, abut_vec at);

abut_vec random_place(probe *body);
abut_vec random_move(probe *body);
abut_pose pose_at(const probe *body, abut_vec at);

// The least signed distance from what is solid from all sides.
double clearance(const probe *body, abut_vec at);
double path_clearance(const probe *body, abut_vec from, abut_vec to);

int count_touching(const probe *body, abut_vec at, double gap);

// Checks that nothing, one-way or not, should have stopped the body on this path.
void expect_open_path(const probe *body, abut_vec from, abut_vec to);

// The body's least signed distance from a tile that the library has named.
double distance_to_tile(const probe *body, abut_vec at, const abut_tile_ref *tile);

// How deep a path goes into that tile.
double depth_in_tile(const probe *body, abut_vec from, abut_vec to, const abut_tile_ref *tile);

// Checks that the body is within `gap` of this tile, on a face with this normal that is no seam.
void expect_exposed(const probe *body, abut_vec at, abut_vec normal, const abut_tile_ref *tile,
                    double gap);

#endif
