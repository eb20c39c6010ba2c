// A layer is judged first by itself and its groups, and then beside the other layers of its room.
// Each item is then judged by its own markings and its layer's verdict.
#include "load/solid/what_is_solid.h"

#include "load/common/memory.h"
#include "load/solid/layer_names.h"
#include "load/solid/user_rules.h"

#include <stdio.h>

// Whether a name says outright that its owner collides.
static bool says_collision(name_sense sense) {
    return sense == SENSE_COLLISION || sense == SENSE_SOME_COLLISION || sense == SENSE_ONE_WAY;
}

static bool names_a_non_solid(name_sense sense) {
    return sense == SENSE_OPEN || sense == SENSE_ACTOR;
}

// Whether a layer is not solid although its group is: "Ladders" in "Collision", "Decor" in "Walls".
static bool stays_out_of(name_sense own, name_sense group) {
    return names_a_non_solid(own) ||
           (names_a_solid(group) && (own == SENSE_DECORATION || own == SENSE_BACKDROP));
}

// Decides by a layer's own markings, and else by its group's verdict, `outer`.
static void weigh_layer(layer_verdict *verdict, const char *name, const layer_verdict *outer) {
    markings own = verdict->own;
    bool group_decides = outer->decision.reason && !names_a_solid(outer->sense);
    verdict->sense = own.sense;
    if (own.solid) {
        verdict->decision = (solid_decision){own.solid == TRUTH_YES, BY_LAYER_PROPERTY};
    } else if (says_collision(own.sense) || own.sense == SENSE_NO_COLLISION) {
        verdict->decision = (solid_decision){own.sense != SENSE_NO_COLLISION,
                                             own.label == name ? BY_LAYER_NAME : BY_LAYER_PROPERTY};
    } else if (own.faces.off) {
        verdict->decision = (solid_decision){true, BY_LAYER_PROPERTY};
    } else if (names_a_solid(own.sense) && !group_decides && outer->sense != SENSE_BACKDROP &&
               outer->sense != SENSE_DECORATION) {
        verdict->decision = (solid_decision){true, BY_LAYER_NAME};
    } else if (!outer->decision.solid || !stays_out_of(own.sense, outer->sense)) {
        bool says_nothing = own.sense == SENSE_UNKNOWN || own.sense == SENSE_GENERIC;
        bool group_says_more = outer->decision.reason || names_a_solid(own.sense) ||
                               (says_nothing && outer->sense > SENSE_GENERIC);
        verdict->decision = outer->decision;
        verdict->by_group = true;
        verdict->sense = group_says_more ? outer->sense : own.sense;
    }
}

layer_verdict *ab_judge_layer(load_state *load, model_layer *layer) {
    if (layer->verdict) {
        return layer->verdict;
    }
    const layer_verdict *outer =
        layer->group ? ab_judge_layer(load, layer->group) : &(const layer_verdict){0};
    layer_verdict *verdict = outer ? ab_scratch_new(load, 1, sizeof *verdict) : NULL;
    if (!verdict) {
        return NULL;
    }
    verdict->own = ab_layer_markings(load, layer);
    verdict->faces_off = faces_within(outer->faces_off, verdict->own.faces);
    weigh_layer(verdict, layer->name, outer);
    if (load->desc.solid_layer_count > 0) {
        verdict->decision = (solid_decision){false, BY_CHOICE};
        for (size_t i = 0; i < load->desc.solid_layer_count; i++) {
            verdict->decision.solid |=
                ab_layer_or_group_is_named(layer, load->desc.solid_layers[i]);
        }
    } else if (layer->why_all_solid) {
        verdict->decision = (solid_decision){true, BY_FORMAT};
    }
    return layer->verdict = verdict;
}

static bool holds_anything(const model_layer *layer) {
    for (const model_chunk *chunk = layer->chunks; chunk; chunk = chunk->next) {
        for (size_t i = 0; i < chunk_cell_count(chunk); i++) {
            if (chunk->cells[i]) {
                return true;
            }
        }
    }
    return layer->object_count > 0;
}

// Whether a layer is where the designer put all the collision: it is called so, or it is marked as
// solid and is not just a layer of crates or of planks.
static bool is_collision_layer(const model_layer *layer) {
    const layer_verdict *verdict = layer->verdict;
    name_sense sense = verdict->sense;
    bool is_marked = verdict->decision.reason == BY_LAYER_PROPERTY &&
                     (sense == SENSE_GENERIC || sense == SENSE_GROUND || sense == SENSE_WALL);
    return verdict->decision.solid && verdict->decision.reason != BY_CHOICE &&
           !verdict->faces_off && (sense == SENSE_COLLISION || is_marked) && holds_anything(layer);
}

const model_layer *ab_next_room(const model_layer *layer) {
    const model_room *room = layer->room;
    while (layer && layer->room == room && !layer->is_split_off) {
        layer = layer->next;
    }
    return layer;
}

static void judge_room(const model_layer *first, const model_layer *end) {
    bool has_collision_layer = false;
    for (const model_layer *layer = first; layer != end; layer = layer->next) {
        has_collision_layer = has_collision_layer || is_collision_layer(layer);
    }
    for (const model_layer *layer = first; layer != end; layer = layer->next) {
        layer_verdict *verdict = layer->verdict;
        verdict->outranked = has_collision_layer;
        if (has_collision_layer && verdict->sense == SENSE_WALL &&
            verdict->decision.reason == BY_LAYER_NAME) {
            verdict->decision = (solid_decision){false, BY_NOTHING};
        }
        if (layer->has_parallax && !verdict->decision.reason) {
            verdict->decision = (solid_decision){false, BY_PARALLAX};
        }
    }
}

void ab_judge_layers(load_state *load, model_level *level) {
    for (model_layer *layer = level->layers; layer; layer = layer->next) {
        ab_judge_layer(load, layer);
    }
    for (const model_layer *first = level->layers; first && load_ok(load);
         first = ab_next_room(first)) {
        judge_room(first, ab_next_room(first));
    }
}

void ab_release_verdicts(load_state *load, model_level *level) {
    for (model_layer *layer = level->layers; layer && layer->verdict; layer = layer->next) {
        ab_buffer_free(&load->desc.allocator, &layer->verdict->tally.unmarked_ids);
    }
}

// Whether an item's class makes it passable. In a solid layer that takes a plain name, and for a
// picture tile one like "Ladder": a tile called "StonePath" or "Exit" may well be a wall.
static bool is_named_passable(const model_layer *layer, const solid_item *item) {
    name_sense sense = item->marks.sense;
    if (!names_a_non_solid(sense) || item->marks.faces.off) {
        return sense == SENSE_NO_COLLISION;
    }
    return !layer->verdict->decision.solid ||
           ((sense == SENSE_OPEN || layer->kind != ABUT_LAYER_TILES) &&
            ab_read_name(item->marks.label).plain);
}

// What an item's class, tag or name says, if it says enough to overrule a solid layer or shapes.
static solid_decision decide_by_class(const model_layer *layer, const solid_item *item) {
    name_sense sense = item->marks.sense;
    bool is_tile = !item->shown.object;
    // In LDtk, a named value or a tag is the usual way to tell ladders and water from walls.
    bool is_ldtk_tile = is_tile && layer->palette->tags_are_classes;
    if (is_named_passable(layer, item) ||
        (is_ldtk_tile && (sense == SENSE_LIQUID || sense == SENSE_BACKDROP))) {
        return (solid_decision){false, BY_CLASS};
    }
    // An object called "BreakableWall" or "Platform" is most often one that the game makes a body
    // of.
    bool is_solid_thing = is_tile ? names_a_solid(sense)
                                  : sense == SENSE_WALL && ab_read_name(item->marks.label).plain;
    bool is_picture = layer->verdict->outranked || layer->verdict->sense == SENSE_BACKDROP;
    bool solid = says_collision(sense) || (is_solid_thing && !is_picture);
    return (solid_decision){solid, solid ? BY_CLASS : BY_NOTHING};
}

// The default rule for an item. The first of these that applies wins: the user's choice of layers,
// a layer that is not solid, the item's property, its class, a solid layer, and its shapes or gaps.
static solid_decision decide_by_default(const model_layer *layer, const solid_item *item) {
    const layer_verdict *verdict = layer->verdict;
    solid_decision of_layer = verdict->decision;
    if (of_layer.reason == BY_CHOICE || (of_layer.reason && !of_layer.solid)) {
        return of_layer;
    }
    solid_decision stated = item->marks.solid
                                ? (solid_decision){item->marks.solid == TRUTH_YES, BY_PROPERTY}
                                : decide_by_class(layer, item);
    // If the item and its layer both say solid, the layer's reason is the one reported.
    if (stated.reason && !(stated.solid && of_layer.solid)) {
        return stated;
    }
    if (of_layer.solid) {
        return of_layer;
    }
    // In a layer of coins or ladders, a tile's shape is for touching it, and not for standing on.
    if (names_a_non_solid(verdict->sense) && !item->marks.faces.off) {
        return (solid_decision){false, BY_LAYER_NAME};
    }
    solid_reason implied = item->has_shapes                ? BY_SHAPES
                           : item->marks.has_faces_or_gaps ? BY_GAPS_OR_FACES
                                                           : BY_NOTHING;
    return (solid_decision){implied != BY_NOTHING, implied};
}

// Returns the name that suggests that a solid item is not a plain solid, or null: its own, such as
// "Spikes", or that of its layer in a solid group.
static const char *special_label_of(const model_layer *layer, const solid_item *item) {
    const markings *marks = &item->marks;
    if (marks->solid || marks->sense == SENSE_COLLISION || marks->sense == SENSE_SOME_COLLISION) {
        return NULL;
    }
    bool is_floor = layer->kind == ABUT_LAYER_INTGRID && marks->label &&
                    ab_text_matches_word(marks->label, "floor");
    if (is_floor || (names_a_non_solid(marks->sense) && !marks->faces.off)) {
        return marks->label;
    }
    const layer_verdict *verdict = layer->verdict;
    bool by_group = verdict->by_group && verdict->decision.solid;
    return marks->special_label || !by_group ? marks->special_label : verdict->own.special_label;
}

static void add_to_tally(load_state *load, const model_layer *layer, const solid_item *item,
                         solid_decision decision, uint32_t faces_off) {
    layer_tally *tally = &layer->verdict->tally;
    name_sense sense = item->marks.sense;
    if (!decision.reason && item->shown.object) {
        tally->unmarked_objects++;
        tally->has_unmarked_ground |= sense == SENSE_GROUND || sense == SENSE_SLOPE ||
                                      sense == SENSE_PROP || sense == SENSE_PLATFORM;
    } else if (!decision.reason) {
        ab_buffer_add(load, &tally->unmarked_ids, &item->shown.id, sizeof item->shown.id);
    }
    if (!decision.solid) {
        return;
    }
    bool is_stated = item->marks.solid || says_collision(sense) || faces_off;
    tally->has_default_solids = true;
    tally->has_walls |= !faces_off && sense != SENSE_PLATFORM;
    tally->relies_on_name |= decision.reason == BY_LAYER_NAME && !is_stated && !item->has_shapes;
    bool is_block = !item->shown.object && !item->has_shapes && !item->marks.has_faces_or_gaps;
    tally->has_square_slopes |= is_block && sense == SENSE_SLOPE;
    tally->bare_codes += is_block && item->shown.id >= layer->palette->first_code &&
                         item->shown.id <= layer->palette->last_code && !*item->shown.class_name &&
                         item->shown.properties.count == 0;
    const char *special = special_label_of(layer, item);
    tally->special_label = special ? special : tally->special_label;
    if (sense == SENSE_PLATFORM && !faces_off && !item->marks.faces.on) {
        tally->platform_label = item->marks.label;
    }
}

bool ab_decide_item(load_state *load, const model_layer *layer, const solid_item *item,
                    abut_tile_desc *tile) {
    layer_verdict *verdict = layer->verdict;
    solid_decision decision = decide_by_default(layer, item);
    tile->passable = !decision.solid;
    tile->faces_off = faces_within(verdict->faces_off, item->marks.faces);
    user_override user = ab_apply_rules_and_judge(load, layer, &item->shown, tile);
    tile->passable |= tile->shapeless && !item->shown.object;
    if (item->counts && !tile->passable && !tile->shapeless) {
        verdict->tally.reasons |= 1U << (decision.solid ? decision.reason : user.reason);
    }
    if (item->counts && !user.reason) {
        add_to_tally(load, layer, item, decision, tile->faces_off);
    }
    return user.sets_faces;
}

// Explains why nothing in a layer is solid.
static const char *explain_not_solid(const layer_verdict *verdict) {
    if (verdict->decision.solid) {
        return "it would be solid, but holds nothing that can be";
    }
    switch (verdict->decision.reason) {
    case BY_CHOICE:
        return "it is not among the chosen layers";
    case BY_LAYER_NAME:
        return "the name of the layer or its group says not";
    case BY_LAYER_PROPERTY:
        return "a property of the layer or its group says not";
    case BY_PARALLAX:
        return "it has parallax, so it is scenery";
    default:
        return verdict->outranked && verdict->sense == SENSE_WALL
                   ? "there is a collision layer, so its walls are scenery"
                   : "neither its name, its properties nor what it holds say solid";
    }
}

const char *ab_explain_layer(load_state *load, const model_layer *layer) {
    const layer_verdict *verdict = layer->verdict;
    const char *const phrases[REASON_COUNT] = {
        [BY_CHOICE] = "it was chosen",
        [BY_FORMAT] = layer->why_all_solid,
        [BY_LAYER_NAME] = verdict->by_group ? "its group's name" : "its name",
        [BY_LAYER_PROPERTY] = verdict->by_group ? "its group's property" : "its property",
        [BY_PROPERTY] = "what has a solidity property",
        [BY_CLASS] = "classes, values or tags named as solid",
        [BY_SHAPES] = "tiles with collision shapes",
        [BY_GAPS_OR_FACES] = "what has gap or face properties",
        [BY_RULE] = "the caller's rules",
        [BY_JUDGE] = "the caller's judge"};
    char text[256] = "";
    for (uint32_t reason = BY_CHOICE; reason < REASON_COUNT; reason++) {
        size_t used = strlen(text);
        if (verdict->tally.reasons & 1U << reason) {
            snprintf(text + used, sizeof text - used, "%s%s", used ? "; " : "", phrases[reason]);
        }
    }
    const char *why = *text ? text : explain_not_solid(verdict);
    return ab_arena_copy_text(load, &load->level_arena, why, strlen(why));
}
