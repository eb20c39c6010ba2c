// The hooks through which a move chooses responses, pushes bodies and lists hits, and the building
// of its result.
#include "actors/move_call.h"

#include "actors/platforms/carry_riders.h"
#include "actors/push_bodies.h"
#include "base/bits.h"

// A tile or a static body cannot be pushed, so the actor slides along it instead.
static abut_response choose_response(void *owner, const ab_source *source) {
    const ab_move_call *self = owner;
    const abut_move_desc *desc = self->call.settings.desc;
    uint32_t category = ab_name_query_target(&self->actor.query, source).category;
    if (category & desc->push) {
        return is_movable_body(self->call.world, source) ? ABUT_PUSH : ABUT_SLIDE;
    }
    if (category & (desc->stop | desc->bounce)) {
        return category & desc->stop ? ABUT_STOP : ABUT_BOUNCE;
    }
    return category & desc->slide ? ABUT_SLIDE : desc->response;
}

static bool push_body_ahead(void *owner, const ab_move_contact *touch, abut_vec at, abut_vec rest) {
    ab_move_call *self = owner;
    self->actor.at = at;
    bool moved =
        ab_push_ahead(&self->actor, touch, rest,
                      (ab_push_scope){self->call.settings.desc->push, .pushes_riders = true});
    if (moved) {
        ab_follow_ground_and_carriers(&self->actor);
        scene_clear_cache(&self->actor.scene);
    }
    return moved;
}

static void extend_hit_list_path(void *owner, abut_vec at, double time) {
    ab_hit_list_extend_path(&((ab_move_call *)owner)->list, at, time);
}

static void add_to_hit_list(void *owner, const ab_move_contact *touch, abut_response response) {
    ab_hit_list_add(&((ab_move_call *)owner)->list, touch, response);
}

const ab_move_hooks ab_move_call_hooks = {choose_response, push_body_ahead, extend_hit_list_path,
                                          add_to_hit_list};

AB_INLINE abut_vec without_downward_part(const ab_settings *settings, abut_vec move) {
    return vec_dot(move, settings->up) < 0 ? vec_side_up(settings, vec_dot(move, settings->side), 0)
                                           : move;
}

void ab_identify_surfaces(ab_move_call *self) {
    ab_move *move = &self->move;
    for (uint32_t left = self->surfaces.found; left; left &= left - 1) {
        int kind = lowest_bit(left);
        const ab_surface *surface = &self->surfaces.of[kind];
        self->identified[kind].normal = surface->normal;
        name_source(&self->actor.query, &surface->source, &self->identified[kind].found);
    }
    if ((self->surfaces.found & ABUT_ON_GROUND) &&
        slides_on(response_to(move, &self->surfaces.of[AB_GROUND].source))) {
        move->deflected = without_downward_part(&self->call.settings, move->deflected);
        move->remainder = without_downward_part(&self->call.settings, move->remainder);
    }
}

AB_NOINLINE abut_move_result ab_failed_move(abut_status status, abut_vec at) {
    return (abut_move_result){.status = status, .position = at};
}

abut_move_result ab_result_of_move(const ab_move_call *self) { return build_move_result(self); }
