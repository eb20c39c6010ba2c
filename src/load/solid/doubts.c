// Sums up each room, tests each of its layers for each kind of doubt, and then gives one warning
// for each kind, over all rooms.
#include "load/solid/doubts.h"

#include "base/vec.h"
#include "load/common/warnings.h"
#include "load/solid/layer_names.h"
#include "load/solid/layout.h"
#include "load/solid/what_is_solid.h"

#include <stdio.h>

enum {
    // Solids are "a few" of a layer if its unmarked cells are this many times more.
    FEW = 6,
    // A smaller area cannot be played in, whatever is solid. In a world, it may be a filler room.
    LEAST_CELLS = 4,
    LEAST_CELLS_OF_ROOM = 16,
};

typedef enum doubt_kind {
    DOUBT_ALL_SOLID,
    DOUBT_LEFT_PASSABLE,
    DOUBT_BESIDE_COLLISION,
    DOUBT_SOLID_SCENERY,
    DOUBT_BARE_CODES,
    DOUBT_TURNED_PLANKS,
    DOUBT_SPECIAL_CLASS,
    DOUBT_PLATFORM_CLASS,
    DOUBT_KIND_COUNT
} doubt_kind;

static const struct {
    const char *cause, *option;
} wording[DOUBT_KIND_COUNT] = {
    [DOUBT_ALL_SOLID] = {"the whole level is solid", "solid_layers or rules"},
    [DOUBT_LEFT_PASSABLE] = {"most or all of it is passable, but it may be meant to collide",
                             "solid_layers or rules"},
    [DOUBT_BESIDE_COLLISION] =
        {"it is solid for its name, but may be scenery beside the collision layer", "solid_layers"},
    [DOUBT_SOLID_SCENERY] = {"some of it is solid, but its name suggests that it is not", "rules"},
    [DOUBT_BARE_CODES] =
        {"its ids are plain blocks, but some may stand for slopes, planks or the like", "rules"},
    [DOUBT_TURNED_PLANKS] = {"it is one-way, but the faces of its flipped tiles are flipped too",
                             "solid_layers"},
    [DOUBT_SPECIAL_CLASS] = {"is solid, but may be meant to be passable", "rules"},
    [DOUBT_PLATFORM_CLASS] = {"is solid all round, but may be meant to be one-way", "rules"},
};

typedef struct doubt_search {
    const abut_level *level;
    size_t samples;
    name_list layers[DOUBT_KIND_COUNT];
    const char *labels[DOUBT_KIND_COUNT]; // The class that a doubt is about, if it is about one.
} doubt_search;

// A layer as the file has it and as it was built.
typedef struct layer_pair {
    const model_layer *model;
    const abut_level_layer *built;
    const abut_object *objects;
} layer_pair;

static layer_pair next_layer(layer_pair layer) {
    return (layer_pair){layer.model->next, layer.built + 1,
                        layer.objects + layer.built->object_count};
}

// What a room's layers are, taken together.
typedef struct room_summary {
    double solids;            // In cells. An object counts the cells of its bounds.
    bool has_solid_layer;     // A layer is solid as a whole.
    bool has_collision_layer; // A layer is solid as a whole, and not just for a name like "Walls".
    bool has_drawn_walls;     // Some objects are solid for a class or a name such as "Wall".
    bool has_solid_intgrid;
    bool has_walls;        // Some solid is neither one-way nor called a platform.
    bool has_plain_solids; // Some layer that is not named as scenery has solids.
    bool has_overlay_solids;
    size_t floors;     // Layers that are called the ground, and cover the room.
    layer_pair widest; // The tile layer with the most area. Its `model` is null if there is none.
} room_summary;

static bool is_named_as_scenery(name_sense sense) {
    return sense == SENSE_BACKDROP || sense == SENSE_OVERLAY || sense == SENSE_LIQUID ||
           sense == SENSE_SPECIAL;
}

static bool is_floor(layer_pair layer) {
    return layer.model->verdict->sense == SENSE_GROUND && layer.built->cell_count > 0 &&
           4 * layer.built->cell_count >= 3 * ab_layer_area(layer.model);
}

static bool has_drawn_walls(const model_layer *layer) {
    return layer->kind == ABUT_LAYER_OBJECTS && (layer->verdict->tally.reasons & 1U << BY_CLASS);
}

static double solid_cells_of(layer_pair layer, abut_vec cell) {
    double cells = layer.built->object_count > 0 ? 0 : (double)layer.built->solid_count;
    for (size_t i = 0; i < layer.built->object_count; i++) {
        abut_vec size = vec_sub(layer.objects[i].bounds.max, layer.objects[i].bounds.min);
        cells +=
            layer.objects[i].solid ? greater(size.x / cell.x, 1) * greater(size.y / cell.y, 1) : 0;
    }
    return cells;
}

static void add_to_summary(room_summary *room, layer_pair layer, abut_vec cell) {
    const layer_verdict *verdict = layer.model->verdict;
    room->floors += is_floor(layer);
    if (ab_layer_area(layer.model) > (room->widest.model ? ab_layer_area(room->widest.model) : 0)) {
        room->widest = layer;
    }
    if (!layer.built->solid) {
        return;
    }
    bool by_mere_name = verdict->decision.reason == BY_LAYER_NAME && names_a_solid(verdict->sense);
    room->solids += solid_cells_of(layer, cell);
    room->has_solid_layer |= verdict->decision.solid;
    room->has_collision_layer |= verdict->decision.solid && !by_mere_name && !verdict->faces_off;
    room->has_drawn_walls |= has_drawn_walls(layer.model) && verdict->tally.has_walls;
    room->has_solid_intgrid |= layer.model->kind == ABUT_LAYER_INTGRID;
    room->has_walls |= verdict->tally.has_walls && verdict->sense != SENSE_PLATFORM;
    room->has_plain_solids |= verdict->decision.solid || !is_named_as_scenery(verdict->sense);
    room->has_overlay_solids |= verdict->sense == SENSE_OVERLAY;
}

static layout_view view_of(const doubt_search *search, layer_pair layer) {
    return (layout_view){search->level->map, layer.model, layer.built->layer, search->samples};
}

// Whether a layer's unmarked cells may be ground that is seen from the side. A layer with no
// telling name is suspected only where there is little else to stand on.
static bool may_be_ground(const room_summary *room, layer_pair layer, double unmarked) {
    name_sense sense = layer.model->verdict->sense;
    if (sense == SENSE_GROUND || (layer.model->kind == ABUT_LAYER_INTGRID && layer.built->solid)) {
        return true;
    }
    if (!room->has_walls) {
        return sense == SENSE_GENERIC || unmarked > room->solids;
    }
    if (room->has_solid_layer) {
        return sense == SENSE_GENERIC && !room->has_collision_layer &&
               room->solids < FEW * unmarked;
    }
    return sense != SENSE_UNKNOWN && !room->has_drawn_walls && room->solids * FEW <= unmarked;
}

// Whether a tile layer that is mostly passable for want of markings looks as if it should be solid.
static bool tiles_may_collide(const doubt_search *search, const room_summary *room,
                              layer_pair layer) {
    name_sense sense = layer.model->verdict->sense;
    unmarked_cells unmarked = ab_survey_unmarked_cells(view_of(search, layer));
    if (unmarked.count <= layer.built->solid_count || !unmarked.are_bare) {
        return false;
    }
    bool solids_are_few = room->solids * FEW <= (double)unmarked.count;
    bool is_seen_from_side = unmarked.have_open_tops && room->floors <= (size_t)is_floor(layer) &&
                             search->level->info.orientation == ABUT_ORTHOGONAL;
    if (layer.model->verdict->outranked) {
        // A collision layer is trusted, unless it is far too small to be all the collision. A wall
        // that covers much of the room is still a backdrop.
        bool is_walls = sense == SENSE_WALL && 2 * unmarked.count < ab_layer_area(layer.model);
        return sense == SENSE_SLOPE ||
               (solids_are_few && (is_walls || (sense == SENSE_GROUND && is_seen_from_side)));
    }
    if (layer.built->solid && solids_are_few && !room->has_solid_layer && !room->has_drawn_walls) {
        return true;
    }
    bool is_suspect = layer.model->kind == ABUT_LAYER_INTGRID
                          ? !room->has_solid_intgrid
                          : sense == SENSE_PROP || sense == SENSE_SLOPE;
    return (is_suspect && !layer.built->solid) ||
           (is_seen_from_side && may_be_ground(room, layer, (double)unmarked.count));
}

static bool may_be_left_passable(const doubt_search *search, const room_summary *room,
                                 layer_pair layer) {
    const layer_verdict *verdict = layer.model->verdict;
    name_sense sense = verdict->sense;
    bool is_unnamed = sense == SENSE_UNKNOWN || sense == SENSE_GENERIC || sense == SENSE_OVERLAY;
    bool is_suspect = sense == SENSE_GROUND || sense == SENSE_SLOPE || sense == SENSE_PROP;
    if (layer.model->kind != ABUT_LAYER_OBJECTS) {
        return (is_unnamed || is_suspect || sense == SENSE_WALL) &&
               tiles_may_collide(search, room, layer);
    }
    if (verdict->outranked && sense != SENSE_SLOPE) {
        return false;
    }
    return is_suspect
               ? verdict->tally.unmarked_objects > layer.built->solid_count
               : is_unnamed && has_drawn_walls(layer.model) && verdict->tally.has_unmarked_ground;
}

// Whether a layer called "Background" or "Spikes" has solids for its tiles' own markings, which
// the game may heed only in another layer.
static bool has_solid_scenery(const room_summary *room, const layer_verdict *verdict) {
    bool is_art = verdict->sense == SENSE_BACKDROP || verdict->sense == SENSE_OVERLAY;
    return is_named_as_scenery(verdict->sense) && !verdict->decision.solid &&
           verdict->tally.has_walls && (is_art || (verdict->tally.reasons & 1U << BY_SHAPES)) &&
           (room->has_plain_solids ||
            (verdict->sense != SENSE_OVERLAY && room->has_overlay_solids));
}

static void doubt_if(doubt_search *search, doubt_kind kind, layer_pair layer, bool is_doubted) {
    if (is_doubted) {
        ab_add_to_name_list(&search->layers[kind], layer.model->name);
    }
}

static void doubt_class(doubt_search *search, doubt_kind kind, layer_pair layer,
                        const char *label) {
    search->labels[kind] = search->labels[kind] ? search->labels[kind] : label;
    doubt_if(search, kind, layer, label && strcmp(label, search->labels[kind]) == 0);
}

// Among other rooms, one that its collision layer fills is taken for the rock between them.
static bool is_all_solid(const doubt_search *search, const room_summary *room, bool is_alone) {
    const model_layer *widest = room->widest.model;
    return (is_alone || !room->has_collision_layer) && widest && widest->chunks->range.width > 1 &&
           widest->chunks->range.height > 1 &&
           ab_layer_area(widest) >= (is_alone ? LEAST_CELLS : LEAST_CELLS_OF_ROOM) &&
           ab_area_is_all_solid(view_of(search, room->widest));
}

// Searches the room that starts at `first`, and returns the layer after it.
static layer_pair search_room(doubt_search *search, layer_pair first) {
    const model_layer *end = ab_next_room(first.model);
    room_summary room = {0};
    layer_pair layer = first;
    for (; layer.model != end; layer = next_layer(layer)) {
        add_to_summary(&room, layer, search->level->info.tile_size);
    }
    bool is_alone = first.built == search->level->info.layers && (!end || end->is_split_off);
    bool all_solid = is_all_solid(search, &room, is_alone);
    for (layer = first; layer.model != end; layer = next_layer(layer)) {
        const layer_verdict *verdict = layer.model->verdict;
        doubt_if(search, DOUBT_ALL_SOLID, layer, all_solid && verdict->tally.has_default_solids);
        doubt_if(search, DOUBT_LEFT_PASSABLE, layer, may_be_left_passable(search, &room, layer));
        doubt_if(search, DOUBT_BESIDE_COLLISION, layer,
                 room.has_collision_layer && verdict->tally.relies_on_name &&
                     names_a_solid(verdict->sense));
        doubt_if(search, DOUBT_SOLID_SCENERY, layer, has_solid_scenery(&room, verdict));
        doubt_if(search, DOUBT_BARE_CODES, layer,
                 verdict->tally.bare_codes > 1 || verdict->tally.has_square_slopes);
        doubt_if(search, DOUBT_TURNED_PLANKS, layer, verdict->tally.has_turned_planks);
        doubt_class(search, DOUBT_SPECIAL_CLASS, layer, verdict->tally.special_label);
        doubt_class(search, DOUBT_PLATFORM_CLASS, layer,
                    room.has_walls ? verdict->tally.platform_label : NULL);
    }
    return layer;
}

static void warn_nothing_solid(load_state *load, const model_level *model) {
    // LDtk projects usually keep collision in an IntGrid layer, so the first one is suggested. It
    // is not made solid by default, because an IntGrid may just as well hold biomes or zones.
    const model_layer *grid = model->layers;
    while (grid && grid->kind != ABUT_LAYER_INTGRID) {
        grid = grid->next;
    }
    char hint[80] = "";
    if (grid && load->desc.solid_layer_count == 0) {
        snprintf(hint, sizeof hint, ", such as the IntGrid layer \"%.40s\"", grid->name);
    }
    name_list layers = ab_list_layers(model);
    ab_load_warn(load, NULL, "nothing is solid: choose the solid layers by name%s; %s", hint,
                 layers.text);
}

void ab_warn_of_doubts(load_state *load, const model_level *model, const abut_level *level) {
    const abut_level_info *info = &level->info;
    bool any_solid = false;
    for (size_t i = 0; i < info->layer_count; i++) {
        any_solid |= info->layers[i].solid;
    }
    if (!any_solid && !load->desc.no_rooms) {
        warn_nothing_solid(load, model);
    }
    if (!any_solid || load->desc.solid_layer_count > 0) {
        return;
    }
    doubt_search search = {.level = level, .samples = ab_samples_per_layer(model)};
    layer_pair layer = {model->layers, info->layers, info->objects};
    while (layer.model && !layer.model->is_split_off) {
        layer = search_room(&search, layer);
    }
    for (doubt_kind kind = 0; kind < DOUBT_KIND_COUNT; kind++) {
        char label[48] = "";
        if (search.labels[kind]) {
            snprintf(label, sizeof label, "\"%.40s\" ", search.labels[kind]);
        }
        if (*search.layers[kind].text) {
            ab_load_warn(load, NULL, "in doubt: %s: %s%s; to settle it, set %s",
                         search.layers[kind].text, label, wording[kind].cause,
                         wording[kind].option);
        }
    }
}
