// A stack of crates. Their own moves only make them fall. The hero's move is what pushes them.
#include "game.h"

static abut_pose start_of(int crate) { return abut_at(472, 216 - TILE * crate); }

void add_crates(void) {
    abut_shape box = abut_box(TILE, TILE);
    for (int i = 0; i < CRATES; i++) {
        abut_body_desc desc = {.shape = &box, .pose = start_of(i), .category = CRATE};
        game.crates[i] = add_body(game.world, &desc);
    }
}

void restack_crates(void) {
    for (int i = 0; i < CRATES; i++) {
        must(abut_world_teleport(game.world, game.crates[i], start_of(i), NULL));
    }
}

void step_crates(void) {
    for (int i = 0; i < CRATES; i++) {
        abut_vec fall = {0, game.crate_falls[i] + gravity};
        abut_move_result moved = abut_move_body(game.world, game.crates[i], fall, &walking);
        must(moved.status);
        game.crate_falls[i] = moved.deflected.y;
    }
}
