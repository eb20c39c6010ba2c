// Moving platforms: machines that go to and fro, and a see-saw that tips under the hero.
#include "game.h"

#include <math.h>

enum { REST_STEPS = 40, MOST_PASSENGERS = 1 + CRATES };

// A machine rests, moves by `travel` in `steps` steps, rests again and moves back.
typedef struct machine {
    abut_vec start, size, travel;
    int steps;
    // The event to announce while the machine carries the hero. Null for the crusher. A machine
    // that has one is one-way, so the hero can jump up through it.
    const char *ride;
} machine;

// The crusher comes down one pixel lower than the head of a hero who crouches.
static const machine machines[MACHINES] = {
    [CRUSHER] = {{400, 144}, {32, 32}, {0, 53}, 32, NULL},
    [RAFT_LEFT] = {{588, 163}, {24, 6}, {80, 0}, 80, "rode the raft"},
    [RAFT_RIGHT] = {{612, 163}, {24, 6}, {80, 0}, 80, "rode the raft"},
    [ELEVATOR] = {{864, 51}, {32, 6}, {0, 160}, 128, "rode the lift"},
};

static const double forgiven_depth = 1;

// The see-saw turns about the middle of its top. At its greatest tilt, one end is just off the
// floor.
static const abut_vec pivot = {1016, 212}, beam[] = {{-48, 0}, {48, 0}, {16, 5}, {-16, 5}};
static const double most_tilt = 0.25, spin_per_lever = 0.0001;

void add_platforms(void) {
    for (int i = 0; i < MACHINES; i++) {
        abut_shape box = abut_box(machines[i].size.x, machines[i].size.y);
        abut_body_desc desc = {.shape = &box, .pose.at = machines[i].start, .is_static = true};
        if (machines[i].ride) {
            desc.category = LIFT;
            desc.faces_off = ABUT_PLANK;
        }
        game.machines[i] = add_body(game.world, &desc);
    }
    game.tilt = -most_tilt;
    abut_shape shape = abut_hull(beam, sizeof beam / sizeof *beam, NULL, NULL);
    abut_pose pose = abut_at_angle(pivot.x, pivot.y, game.tilt);
    game.see_saw =
        add_body(game.world, &(abut_body_desc){.shape = &shape, .pose = pose, .is_static = true});
    abut_shape_release(&shape);
}

// Moves a platform, or with `dry_run` only works out the move. Returns the hero's entry among the
// passengers, which is all zero if the hero was not one.
static abut_passenger move_to(abut_body platform, abut_pose pose, bool dry_run) {
    abut_move_desc desc = walking;
    desc.dry_run = dry_run;
    abut_passenger aboard[MOST_PASSENGERS], hero = {0};
    abut_platform_result moved =
        abut_move_platform_to(game.world, platform, pose, aboard, MOST_PASSENGERS, &desc);
    must(moved.status);
    for (uint32_t i = 0; i < moved.count; i++) {
        if (aboard[i].body == game.hero) {
            hero = aboard[i];
        } else if (aboard[i].crushed && !dry_run) {
            restack_crates();
        }
    }
    return hero;
}

// Moves a platform, unless that would crush the hero by a pixel or less: then the platform waits.
// Returns whether it carried the hero.
static bool move_platform(abut_body platform, abut_pose pose) {
    abut_passenger hero = move_to(platform, pose, true);
    if (hero.crushed && hero.depth <= forgiven_depth) {
        announce("a close shave");
        return false;
    }
    hero = move_to(platform, pose, false);
    if (hero.crushed) {
        kill_hero("crushed");
    }
    return hero.rides && (hero.moved.x != 0 || hero.moved.y != 0);
}

static abut_pose pose_now(const machine *self) {
    int half_period = self->steps + REST_STEPS;
    double gone = fmax(game.clock % half_period + 1 - REST_STEPS, 0);
    double out = game.clock / half_period % 2 ? self->steps - gone : gone;
    return abut_at(self->start.x + self->travel.x * out / self->steps,
                   self->start.y + self->travel.y * out / self->steps);
}

static bool hero_is_on_seam(void) {
    double seam = pose_now(&machines[RAFT_LEFT]).at.x + machines[RAFT_LEFT].size.x / 2;
    return fabs(position_of(game.world, game.hero).x - seam) < hero_size().x / 2;
}

// The hero's weight accelerates the see-saw in proportion to their distance from the pivot.
static void tip_see_saw(void) {
    bool has_rider = game.moved.ground.found.body == game.see_saw;
    double lever = has_rider ? position_of(game.world, game.hero).x - pivot.x : 0;
    double tilt = fmin(fmax(game.tilt + game.spin + lever * spin_per_lever, -most_tilt), most_tilt);
    game.spin = tilt - game.tilt;
    game.tilt = tilt;
    if (move_platform(game.see_saw, abut_at_angle(pivot.x, pivot.y, tilt)) &&
        fabs(tilt) == most_tilt) {
        announce("tipped the see-saw");
    }
}

// The raft's halves are moved like any two platforms. A rider who stands on both is carried once.
void step_platforms(void) {
    for (int i = 0; i < MACHINES; i++) {
        if (move_platform(game.machines[i], pose_now(&machines[i])) && machines[i].ride) {
            announce(hero_is_on_seam() ? "rode the raft's seam" : machines[i].ride);
        }
    }
    tip_see_saw();
}
