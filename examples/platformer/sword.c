// A sword that makes its whole cut between two steps, and a bat to use it on. The blade is above
// the bat in one step and below it in the next, but it is `fast`, so the world sweeps its turn.
#include "game.h"

static const abut_vec roost = {1128, 201};

void add_sword_and_bat(void) {
    abut_shape blade = abut_rect(6, -1, BLADE_LENGTH - 6, 2), ball = abut_circle(5);
    abut_hitbox edge = {
        .shape = &blade, .category = SWORD, .ignore = ~(uint32_t)BAT, .sensor = true, .off = true};
    game.sword =
        add_body(game.world, &(abut_body_desc){.hitboxes = &edge, .hitbox_count = 1, .fast = true});
    abut_body_desc bat = {.shape = &ball, .pose.at = roost, .category = BAT, .sensor = true};
    game.bat = add_body(game.world, &bat);
}

static void swing_sword(input keys) {
    if (game.swing > 0) {
        game.swing--;
    } else if (keys.pressed & ATTACK) {
        game.swing = SWING_STEPS;
    }
    abut_vec hand = position_of(game.world, game.hero);
    double angle = game.swing > CUT_STEP ? raised : lowered;
    abut_pose pose = abut_at_angle(hand.x, hand.y, angle * game.facing);
    pose.mirror = game.facing < 0;
    // Only the cut is a swept move. Other changes of pose are teleports, which are not swept, so
    // raising the sword or turning round with it hits nothing.
    bool cuts = game.swing == CUT_STEP;
    must(cuts ? abut_world_set_pose(game.world, game.sword, pose, NULL)
              : abut_world_teleport(game.world, game.sword, pose, NULL));
    must(abut_world_switch_hitbox(game.world, game.sword, 0, game.swing > 0, NULL));
}

static const abut_body_contact *contact_with_bat(abut_body body) {
    size_t count;
    const abut_body_contact *contacts = abut_world_contacts(game.world, &count);
    for (size_t i = 0; i < count; i++) {
        // Of two bodies, the one that was added first is `a`.
        if (contacts[i].a == body && contacts[i].b == game.bat) {
            return &contacts[i];
        }
    }
    return NULL;
}

void step_sword_and_bat(input keys) {
    swing_sword(keys);
    if (game.bat) {
        abut_pose flown = abut_at(roost.x, roost.y + 3 * abut_turn(game.clock / 10.0).y);
        must(abut_world_set_pose(game.world, game.bat, flown, NULL));
    }
    must(abut_world_step(game.world, NULL));
    const abut_body_contact *cut = contact_with_bat(game.sword);
    if (cut) {
        announce(cut->swept ? "slew the bat in mid-swing" : "slew the bat");
        must(abut_world_remove(game.world, game.bat, NULL));
        game.bat = 0;
    } else if (contact_with_bat(game.hero)) {
        kill_hero("bitten");
    }
}
