// Plays a frame by adding gravity, calling abut_map_move(), and keeping the fall that the move
// left.
#include "motion/player.h"

abut_shape figure_shape(figure kind, double width, double height) {
    double half = width / 2;
    if (kind == BOX) {
        return abut_rect(-half, -height, width, height);
    }
    if (kind == ROUNDED_BOX) {
        abut_shape centred = abut_rounded_box(width, height, width / 4);
        return abut_shape_copy(&centred, (abut_pose){.at = {0, -height / 2}}, NULL, NULL);
    }
    return abut_capsule(V(0, -half), V(0, kind == BALL ? -half : half - height), half);
}

player new_player(const abut_map *map, abut_shape shape, abut_vec at, abut_move_desc desc) {
    desc.up = UP;
    return (player){.map = map, .shape = shape, .desc = desc, .gravity = GRAVITY, .at = at};
}

void play_frame(player *hero, double run, double jump) {
    hero->fall = hero->moved.on_ground && jump > 0 ? -jump : hero->fall + hero->gravity;
    hero->from = hero->at;
    hero->delta = V(run, hero->fall);
    hero->owed = hero->desc.remainder;
    hero->moved = abut_map_move(hero->map, &hero->shape, (abut_pose){.at = hero->at}, hero->delta,
                                &hero->desc);
    assert_ok(hero->moved.status);
    hero->at = hero->moved.position;
    hero->fall = hero->moved.deflected.y;
    hero->desc.remainder = hero->moved.remainder;
}

int play_frames(player *hero, double run, int frames) {
    int in_the_air = 0;
    for (int i = 0; i < frames; i++) {
        play_frame(hero, run, 0);
        in_the_air += !hero->moved.on_ground;
    }
    return in_the_air;
}

void print_last_move(const player *hero) {
    abut_bounds bounds = abut_shape_bounds(&hero->shape, (abut_pose){.at = {0, 0}});
    print_message("  %g x %g, radius %g; snap %g, step %g, pixel %g, remainder (%.17g, %.17g)\n",
                  bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y,
                  abut_shape_piece(&hero->shape, 0).radius, hero->desc.snap, hero->desc.step,
                  hero->desc.pixel, hero->owed.x, hero->owed.y);
    print_message("  (%.17g, %.17g) by (%.17g, %.17g) ends at (%.17g, %.17g), flags %u\n",
                  hero->from.x, hero->from.y, hero->delta.x, hero->delta.y, hero->at.x, hero->at.y,
                  flags_of(&hero->moved));
}

void check_player(const player *hero, bool holds, const char *what, const char *file, int line) {
    if (!holds) {
        print_last_move(hero);
        fail_msg("%s:%d: %s", file, line, what);
    }
}

unsigned flags_of(const abut_move_result *moved) {
    return (unsigned)(moved->on_ground * ABUT_ON_GROUND | moved->on_ceiling * ABUT_ON_CEILING |
                      moved->on_wall * ABUT_ON_WALL | moved->on_left_wall * ABUT_ON_LEFT_WALL |
                      moved->on_right_wall * ABUT_ON_RIGHT_WALL | moved->at_ledge * ABUT_AT_LEDGE |
                      moved->stuck * ABUT_STUCK | moved->cut_short * ABUT_CUT_SHORT);
}
