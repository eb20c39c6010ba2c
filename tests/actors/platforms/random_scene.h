// A random scene for the soak test: lifts, rafts, see-saws, wheels and paddles move over slopes and
// one-way tiles, with stacks of loose bodies on them. A raft is three platforms side by side that
// move alike. The scene is kept twice: in an abut_world, at a random scale and origin, and as plain
// geometry in pixels, by which the test judges the world.
#ifndef ABUT_TESTS_ACTORS_PLATFORMS_RANDOM_SCENE_H
#define ABUT_TESTS_ACTORS_PLATFORMS_RANDOM_SCENE_H

#include "common/counting_allocator.h"
#include "common/random.h"
#include "support/check.h"
#include "support/reference.h"

enum { MAX_SCENE_ITEMS = 96, LOOSE_CATEGORY = 2 };

// A fixture never moves. A loose body walks and falls, and is carried and pushed.
typedef enum role { FIXTURE, PLATFORM, LOOSE } role;

typedef struct scene_item {
    role role;
    bool one_way;
    ref_part outline; // Relative to the item's position.
    double size;      // No point of the outline is farther than this from the position.
    abut_body body;   // 0 for a tile.
    abut_pose pose;

    // A platform oscillates about `home` by `sway` and `tilt`, and also turns by `spin` in each
    // frame. The parts of a raft have the same `sway` and `frequency`.
    abut_vec home, sway;
    double frequency, tilt, spin;

    // A loose body's sideways and downward speeds, in pixels a frame.
    double run, fall;
    abut_move_desc desc;
    struct scene_item *ground; // The body that its last move ended on, or null.
} scene_item;

typedef struct random_scene {
    rng random;
    allocation_count memory;
    abut_world *world;
    double unit;  // The length of one pixel in the world.
    double pixel; // The moves' `pixel` option: `unit`, or 0.
    abut_vec origin;
    size_t count;
    scene_item items[MAX_SCENE_ITEMS];
} random_scene;

#define FOR_EACH_ITEM(name, scene)                                                                 \
    for (scene_item * (name) = (scene)->items; (name) < (scene)->items + (scene)->count; (name)++)

void build_random_scene(random_scene *scene, uint64_t seed, abut_broad_kind broad);
void destroy_random_scene(random_scene *scene);

void read_poses_from_world(random_scene *scene);

abut_pose pose_in_world_units(const random_scene *scene, abut_pose pose);

// The pose that a platform is to have in a frame.
abut_pose scheduled_pose(const scene_item *platform, int frame);

// Puts a loose body in a free place, usually above a platform or another loose body.
void respawn_body(random_scene *scene, scene_item *body);

// The signed distance between two items under these poses, which is negative if they overlap. A
// distance above `enough` may be underestimated, but the result is then still above `enough`.
double distance_between_items(const scene_item *a, abut_pose pose_a, const scene_item *b,
                              abut_pose pose_b, double enough);

#endif
