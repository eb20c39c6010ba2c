// Platformer: slopes, planks, a tunnel to crawl through, a crusher, a stack of crates, a ledge, a
// raft, a shaft to wall-jump up, a lift, a see-saw and a bat to slay. Each coin is a checkpoint.
#include "platformer/game.h"

platformer_state game;

static running_game start(void) {
    game = (platformer_state){0};
    build_map();
    abut_error error;
    game.world = abut_world_create(&(abut_world_desc){.map = game.map}, &error);
    must_have(game.world, &error);
    add_hero();
    add_crates();
    add_platforms();
    add_sword_and_bat();
    return (running_game){game.world, game.hero};
}

// Platforms move first, then what stands on them, and last the sword that the hero holds.
static void step(input keys) {
    step_platforms();
    step_crates();
    step_hero(keys);
    step_sword_and_bat(keys);
    game.clock++;
}

static void stop(void) {
    abut_world_destroy(game.world);
    abut_map_destroy(game.map);
}

const example platformer = {"platformer",    {400, 256}, start,           step,
                            draw_platformer, stop,       .crowded = false};
