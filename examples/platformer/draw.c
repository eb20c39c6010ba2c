// Draws the platformer. Bodies are drawn from their shapes and poses in the world.
#include "game.h"

#include <math.h>

static void draw_tile(const screen *to, const abut_map_piece *piece, abut_bounds box) {
    double x = (box.min.x + box.max.x) / 2, y = (box.min.y + box.max.y) / 2;
    uint32_t category = piece->tile.category;
    if (category == COIN) {
        paint_disc(to, x, y, 4, 0xffd23d);
        paint_box(to, x, y, 1, 4, 0xc8901c);
    } else if (category == SPIKES) {
        for (int i = -4; i <= 4; i += 8) {
            abut_vec spike[] = {{x + i, y - 4}, {x + i + 4, y + 4}, {x + i - 4, y + 4}};
            to->fill(to, &(abut_piece){.vertices = spike, .count = 3}, 0xf0566a);
        }
    } else if (category == FLAG) {
        paint_box(to, x, y - 8, 2, 32, 0xf0f0f0);
        paint_box(to, x + 7, y - 19, 12, 9, game.won ? 0x7dff8a : 0xf0566a);
    } else {
        to->fill(to, &piece->piece, category == PLANK ? 0xd9a066 : 0x5a4650);
    }
}

// Draws a convex polygon of up to four corners, which are given in the local space of `pose`.
static void paint_posed(const screen *to, abut_pose pose, const abut_vec *corners, size_t count,
                        uint32_t color) {
    abut_vec placed[4];
    for (size_t i = 0; i < count; i++) {
        placed[i] = abut_pose_apply(pose, corners[i]);
    }
    to->fill(to, &(abut_piece){.vertices = placed, .count = count}, color);
}

// Draws a body whose shape is a polygon of up to four corners.
static void paint_body(const screen *to, abut_body body, uint32_t color) {
    abut_body_desc desc;
    must(abut_world_get(game.world, body, &desc, NULL));
    abut_piece piece = abut_shape_piece(desc.shape, 0);
    paint_posed(to, desc.pose, piece.vertices, piece.count, color);
}

static void draw_platforms(const screen *to) {
    static const uint32_t colors[MACHINES] = {[CRUSHER] = 0x9aa0b8,
                                              [RAFT_LEFT] = 0x5cc8f0,
                                              [RAFT_RIGHT] = 0x3c98d0,
                                              [ELEVATOR] = 0x5cc8f0};
    abut_vec head = position_of(game.world, game.machines[CRUSHER]);
    paint_box(to, head.x, (head.y + 128) / 2, 6, head.y - 128, 0x6a7088);
    for (int i = 0; i < MACHINES; i++) {
        paint_body(to, game.machines[i], colors[i]);
    }
    abut_pose pivot = {.at = position_of(game.world, game.see_saw)};
    paint_posed(to, pivot, (abut_vec[]){{0, 0}, {8, 12}, {-8, 12}}, 3, 0x9aa0b8);
    paint_body(to, game.see_saw, 0xd9a066);
}

static void draw_bat(const screen *to) {
    abut_pose pose = abut_world_pose(game.world, game.bat);
    abut_vec wing[] = {{2, -3}, {12, game.clock / 8 % 2 ? -6 : 2}, {2, 3}};
    for (int side = 0; side < 2; side++) {
        pose.mirror = side;
        paint_posed(to, pose, wing, 3, 0x9060c8);
    }
    paint_disc(to, pose.at.x, pose.at.y, 5, 0xb888f0);
    paint_box(to, pose.at.x - 2, pose.at.y - 1, 2, 2, 0x20202c);
    paint_box(to, pose.at.x + 2, pose.at.y - 1, 2, 2, 0x20202c);
}

// For a few steps after the cut, a fan shows what the blade swept.
static void draw_sword(const screen *to) {
    abut_pose pose = abut_world_pose(game.world, game.sword);
    if (game.swing <= CUT_STEP && game.swing > CUT_STEP - 4) {
        abut_vec slice[3] = {{0, 0}, {BLADE_LENGTH, 0}};
        for (int i = 1; i <= 12; i++) {
            abut_vec direction = abut_turn((raised - lowered) * i / 12);
            slice[2] = slice[1];
            slice[1] = (abut_vec){BLADE_LENGTH * direction.x, BLADE_LENGTH * direction.y};
            paint_posed(to, pose, slice, 3, 0x6078b0);
        }
    }
    paint_body(to, game.sword, 0xf0f0f0);
}

void draw_platformer(screen *to) {
    abut_vec hero = position_of(game.world, game.hero);
    double scroll = fmin(fmax(hero.x - to->size.x / 2, 0), COLUMNS * TILE - to->size.x);
    paint_box(to, to->size.x / 2, to->size.y / 2, to->size.x, to->size.y, 0x27365c);
    for (int i = 0; i < 6; i++) {
        paint_disc(to, 130 * i - scroll / 4, 250 + i % 2 * 30, 110, 0x30446e);
    }
    to->corner.x = scroll;
    paint_pieces(to, game.map, draw_tile);
    paint_outline(to, game.map, true, 0x74d068);
    draw_platforms(to);
    for (int i = 0; i < CRATES; i++) {
        abut_vec crate = position_of(game.world, game.crates[i]);
        paint_box(to, crate.x, crate.y, TILE, TILE, 0x6e4524);
        paint_box(to, crate.x, crate.y, TILE - 2, TILE - 2, 0xd9a066);
        paint_box(to, crate.x, crate.y, TILE - 6, TILE - 6, 0xa8703c);
    }
    if (game.swing > 0) {
        draw_sword(to);
    }
    if (game.bat) {
        draw_bat(to);
    }
    paint_figure(to, hero, hero_size(), game.facing, 0xf07a3c);
    for (int i = 0; i < game.coins; i++) {
        paint_disc(to, scroll + 10 + 10 * i, 10, 4, 0xffd23d);
    }
}
