// The moves that need no solids: any shape in the open, and an unturned box among full cells.
#ifndef ABUT_MOVER_SHORTCUT_H
#define ABUT_MOVER_SHORTCUT_H

#include "mover/mover.h"
#include "tiles/box_slide.h"

// What is to move, and among what. All of it has been checked.
typedef struct ab_errand {
    const ab_rules *rules;
    const abut_world *world; // Either of these two may be null.
    const abut_map *map;
    const abut_shape *shape;
    const abut_pose *pose;
    uint32_t slot;   // Its own, or AB_NO_SLOT.
    uint32_t ignore; // Besides what the rules ignore.
} ab_errand;

// Whether a move that comes near nothing solid just adds its delta.
AB_INLINE bool rules_suit_the_open(const ab_rules *rules) {
    return rules->desc->pixel == 0 && !rules->desc->cross && !rules->desc->accept;
}

// Whether, besides, every hit has one plain response.
AB_INLINE bool rules_suit_box(const ab_rules *rules) {
    const abut_move_desc *desc = rules->desc;
    return !rules->has_up && desc->nudge == 0 &&
           !(desc->slide | desc->stop | desc->bounce | desc->push);
}

AB_INLINE ab_box box_under(const ab_rules *rules, const abut_shape *shape, uint32_t ignore) {
    static const ab_reaction reactions[] = {
        [ABUT_SLIDE] = AB_SLIDE, [ABUT_STOP] = AB_STOP, [ABUT_BOUNCE] = AB_BOUNCE};
    return (ab_box){shape->core, ignore | rules->desc->ignore, reactions[rules->desc->response]};
}

// Gives the bits that ab_make_move() would, or returns false and writes nothing.
bool ab_take_shortcut(const ab_errand *errand, abut_vec delta, abut_move_hit *hits,
                      size_t hit_capacity, abut_move_result *result);

#endif
