// The list of games, with the speed targets of each.
#include "games.h"

#include "recorded_moves.h"

#include <math.h>

enum { MOVES = 600 * CHARACTERS, QUERIES = 10000, SMALL_DIVISOR = 20 };

const game games[GAMES] = {
    {"platformer_box", "A platformer's move of a box", GAME_MOVE, game_scene_of_moves, SIDE_VIEW,
     MOVES, NS_AN_ITEM, .floor = 2.5, .aim = 6},
    {"platformer_box_crates", "The same among 300 crates", GAME_MOVE, game_scene_of_moves,
     SIDE_VIEW | CRATES, MOVES, NS_AN_ITEM, .floor = 2, .aim = 5},
    {"platformer_capsule", "A platformer's move of a capsule", GAME_MOVE, game_scene_of_moves,
     SIDE_VIEW | ROUND, MOVES, NS_AN_ITEM, .floor = 1.5, .aim = 4},
    {"platformer_capsule_crates", "The same among 300 crates", GAME_MOVE, game_scene_of_moves,
     SIDE_VIEW | ROUND | CRATES, MOVES, NS_AN_ITEM, .floor = 1.5, .aim = 4},
    {"top_down_circle", "A top-down move of a circle", GAME_MOVE, game_scene_of_moves, ROUND, MOVES,
     NS_AN_ITEM, .floor = 3, .aim = 6},
    {"top_down_box", "A top-down move of a box", GAME_MOVE, game_scene_of_moves, 0, MOVES,
     NS_AN_ITEM, .floor = 3, .aim = 6},
    {"horde_5k_loose", "A frame of a loose horde of 5,000", GAME_HORDE, game_scene_of_horde, 0,
     5000, MS_A_STEP, .floor = 2.5, .aim = 4},
    {"horde_5k_packed", "A frame of a packed horde of 5,000", GAME_HORDE, game_scene_of_horde,
     PACKED, 5000, MS_A_STEP, .floor = 2.5, .aim = 5, .graded = true},
    {"horde_20k_packed", "A frame of a packed horde of 20,000", GAME_HORDE, game_scene_of_horde,
     PACKED, 20000, MS_A_STEP, .floor = 3.5, .aim = 7},
    {"bullet_rays", "10,000 bullets as rays", GAME_CAST, game_scene_of_bullets, 0, QUERIES,
     MS_A_STEP, .floor = 2.5, .aim = 4},
    {"bullet_casts", "10,000 bullets as circle casts", GAME_CAST, game_scene_of_bullets, ROUND,
     QUERIES, MS_A_STEP, .floor = 2, .aim = 4},
    {"bullet_bodies", "10,000 bullets as fast bodies", GAME_FAST, game_scene_of_bullets, ROUND,
     QUERIES, MS_A_STEP, .floor = 2.5, .aim = 4},
    {"area_circle", "The bodies in a circle, among 5,000", GAME_AREA, game_scene_of_areas, ROUND,
     QUERIES, NS_AN_ITEM, .floor = 2, .aim = 4},
    {"area_rect", "The bodies in a rectangle", GAME_AREA, game_scene_of_areas, 0, QUERIES,
     NS_AN_ITEM, .floor = 2, .aim = 4},
    {"circle_cast", "A circle's cast of 8 cells among them", GAME_CAST, game_scene_of_long_casts,
     ROUND, QUERIES, NS_AN_ITEM, .floor = 2, .aim = 3},
};

const size_t grading_seconds[GRADINGS] = {3, 10};

game_result play_game(const game *work, size_t rounds, bool small) {
    // Moves are never cut down: their checks are of fractions, which need the whole recording.
    size_t divisor = small && work->task != GAME_MOVE ? SMALL_DIVISOR : 1;
    game_scene data = work->make_scene(work->traits, work->count / divisor);
    game_result outcome = {.work = work};
    (work->task == GAME_HORDE ? play_horde : play_calls)(&outcome, &data, rounds);
    game_scene_release(&data);
    return outcome;
}

double box2d_time(const game_result *outcome) {
    double usual = outcome->times[PLAYER_BOX2D], coarse = outcome->times[PLAYER_BOX2D_1_SUBSTEP];
    return usual > 0 ? fmin(usual, coarse > 0 ? coarse : usual) : NAN;
}
