// The platformer's state, and the functions of each of its files.
#ifndef ABUT_EXAMPLES_PLATFORMER_GAME_H
#define ABUT_EXAMPLES_PLATFORMER_GAME_H

#include "host/host.h"

enum { TILE = 16, COLUMNS = 77, ROWS = 16, COINS = 8, CRATES = 2 };

// Categories.
enum { GROUND = 1, PLANK = 2, SPIKES = 4, COIN = 8, FLAG = 16, CRATE = 32, LIFT = 64 };
enum { HERO = 128, SWORD = 256, BAT = 512 };

enum { CRUSHER, RAFT_LEFT, RAFT_RIGHT, ELEVATOR, MACHINES };

// A sword's swing counts down from SWING_STEPS. The blade is raised until the count reaches
// CUT_STEP, and is lowered from then on.
enum { SWING_STEPS = 14, CUT_STEP = 9, BLADE_LENGTH = 28 };
// The blade's angles, from straight ahead. They are less than pi apart, because a fast body is
// swept the short way round.
static const double raised = -1.9, lowered = 0.3;

static const double gravity = 0.25;
static const abut_move_desc walking = {.up = {0, -1}, .snap = 4, .step = 3, .nudge = 3};

typedef struct platformer_state {
    abut_map *map;
    abut_layer layer;
    abut_world *world;
    int clock;

    abut_body hero;
    abut_vec velocity, checkpoint; // The hero respawns with their feet at `checkpoint`.
    abut_move_result moved;        // The hero's last move.
    double facing;
    bool crouched, hanging, won;
    int coins;
    int grace; // Coyote time: the steps left in which to jump after leaving the ground.

    abut_body crates[CRATES]; // From the bottom up.
    double crate_falls[CRATES];

    abut_body machines[MACHINES], see_saw;
    double tilt, spin; // The see-saw's angle, and its change in a step.

    abut_body sword, bat; // The bat is 0 once it is slain.
    int swing;            // The steps left in the sword's swing, or 0.
} platformer_state;

extern platformer_state game;

// level.c
void build_map(void);

// hero.c
void add_hero(void);
void step_hero(input keys);
void kill_hero(const char *cause);
abut_vec hero_size(void);

// crates.c
void add_crates(void);
void step_crates(void);
void restack_crates(void);

// platforms.c
void add_platforms(void);
void step_platforms(void);

// sword.c
void add_sword_and_bat(void);
void step_sword_and_bat(input keys);

// draw.c
void draw_platformer(screen *to);

#endif
