// The hero runs, jumps, crouches, grabs ledges, pushes crates and collects coins.
#include "game.h"

#include <math.h>

enum { MOST_HITS = 16 };

static const double run_speed = 2, jump_speed = 4.5, fall_speed = 6;
static const abut_vec standing = {10, 22}, crouching = {10, 12};

abut_vec hero_size(void) { return game.crouched ? crouching : standing; }

static abut_pose at_checkpoint(void) {
    return abut_at(game.checkpoint.x, game.checkpoint.y - hero_size().y / 2);
}

void add_hero(void) {
    game.facing = 1;
    game.checkpoint = (abut_vec){40, 224};
    abut_shape box = abut_box(standing.x, standing.y);
    abut_body_desc desc = {.shape = &box, .pose = at_checkpoint(), .category = HERO};
    game.hero = add_body(game.world, &desc);
}

void kill_hero(const char *cause) {
    must(abut_world_teleport(game.world, game.hero, at_checkpoint(), NULL));
    game.velocity = (abut_vec){0, 0};
    game.hanging = false;
    game.swing = 0;
    announce(cause);
}

// Changes the hero's height, keeping the feet in place. Under a low ceiling the taller shape is
// blocked, so the hero stays crouched.
static void crouch(bool down) {
    if (down == game.crouched) {
        return;
    }
    abut_shape to = abut_box(standing.x, down ? crouching.y : standing.y);
    abut_reshape_result changed =
        abut_reshape_body(game.world, game.hero, &to, (abut_vec){0, 1}, false, &walking);
    must(changed.status);
    if (changed.blocked) {
        announce("no room to stand");
    } else {
        game.crouched = down;
    }
}

// A falling hero catches a ledge that passes the hands.
static void grab_ledge(input keys) {
    if (keys.x == 0 || game.velocity.y < 0 || game.moved.on_ground || game.crouched) {
        return;
    }
    abut_probe_result ledge = abut_probe_ledge(game.world, (abut_prober){.body = game.hero},
                                               (abut_vec){keys.x, 0}, standing.y - 2, &walking);
    must(ledge.status);
    if (ledge.hit && !ledge.found.body && ledge.height >= standing.y - 2 - fall_speed) {
        game.hanging = true;
        game.velocity = (abut_vec){0, 0};
        announce("grabbed a ledge");
    }
}

static void jump(void) {
    if (game.grace > 0 || game.hanging) {
        game.velocity.y = -jump_speed;
        game.grace = 0;
        game.hanging = false;
        return;
    }
    for (int side = -1; side <= 1; side += 2) {
        abut_prober from = {.body = game.hero};
        if (abut_probe_wall(game.world, from, (abut_vec){3 * side, 0}, &walking).hit) {
            game.velocity = (abut_vec){-side * run_speed, -jump_speed};
            announce("wall jump");
        }
    }
}

static void steer(input keys) {
    double target_speed = keys.x * (game.crouched ? run_speed / 2 : run_speed);
    double grip = game.moved.on_ground ? 0.5 : 0.125;
    game.velocity.x += fmin(fmax(target_speed - game.velocity.x, -grip), grip);
    game.facing = keys.x != 0 ? keys.x : game.facing;

    bool cuts_jump = game.velocity.y < 0 && !(keys.held & ACTION);
    bool slides = keys.x < 0 ? game.moved.on_left_wall : keys.x > 0 && game.moved.on_right_wall;
    game.velocity.y += cuts_jump ? 2 * gravity : gravity;
    game.velocity.y = fmin(game.velocity.y, slides ? 1.5 : fall_speed);
}

static void handle_hit(const abut_move_hit *hit) {
    abut_cell cell = hit->found.tile.cell;
    if (hit->found.category == COIN) {
        must(abut_map_set_cell(game.map, game.layer, cell, 0, NULL));
        game.checkpoint = (abut_vec){(cell.x + 0.5) * TILE, (cell.y + 1) * TILE};
        announce(++game.coins == COINS ? "every coin" : "a coin");
    } else if (hit->found.category == SPIKES) {
        kill_hero("spiked");
    } else if (hit->found.category == FLAG) {
        game.won = true;
        announce("reached the flag");
    }
}

static void move_hero(bool drops) {
    abut_move_hit hits[MOST_HITS];
    abut_move_desc desc = walking;
    desc.cross = COIN | SPIKES | FLAG;
    desc.push = CRATE;
    desc.drop = drops ? ABUT_DROP_UNDERFOOT : ABUT_DROP_NONE;
    desc.hits = hits;
    desc.hit_capacity = MOST_HITS;
    double top_crate_x = position_of(game.world, game.crates[CRATES - 1]).x;
    game.moved = abut_move_body(game.world, game.hero, game.velocity, &desc);
    must(game.moved.status);
    game.velocity = game.moved.deflected;
    game.grace = game.moved.on_ground ? 6 : game.grace - (game.grace > 0);
    if (game.moved.ground.normal.x != 0) {
        announce(game.moved.ground.normal.x * game.facing < 0 ? "uphill" : "downhill");
    }
    for (uint32_t i = 0; i < game.moved.hit_count; i++) {
        handle_hit(&hits[i]);
        if (hits[i].response == ABUT_PUSH && hits[i].found.body == game.crates[0]) {
            // A crate that is pushed takes along what stands on it.
            bool both = position_of(game.world, game.crates[CRATES - 1]).x != top_crate_x;
            announce(both ? "pushed the stack" : "pushed a crate");
        }
    }
}

void step_hero(input keys) {
    crouch(keys.y > 0 && game.moved.on_ground);
    game.hanging = game.hanging && keys.y <= 0 && keys.x != -game.facing;
    if (!game.hanging) {
        steer(keys);
        grab_ledge(keys);
    }
    bool on_plank = game.moved.ground.found.category & (PLANK | LIFT);
    bool drops = (keys.pressed & ACTION) && keys.y > 0 && on_plank;
    if (drops) {
        announce("dropped through a plank");
    } else if (keys.pressed & ACTION) {
        jump();
    }
    move_hero(drops);
}
