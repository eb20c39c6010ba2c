#include "load/solid.h"

#include <stdio.h>

// Room for a list of layers that still fits a message, after the path and the cause.
enum { LIST_SIZE = 240 };

static const char *const solid_layer_names[] = {
    "collision", "collisions", "solid", "solids", "wall", "walls", "platform", "platforms", NULL};
static const char *const solid_property_names[] = {"collides",   "collide", "collision",
                                                   "collidable", "solid",   NULL};

static const struct {
    const char *name;
    text_truth when;
    uint32_t faces_off;
} face_properties[] = {
    {"oneway", TRUTH_YES, ABUT_BOTTOM | ABUT_LEFT | ABUT_RIGHT},
    {"collideup", TRUTH_NO, ABUT_TOP},
    {"collidedown", TRUTH_NO, ABUT_BOTTOM},
    {"collideleft", TRUTH_NO, ABUT_LEFT},
    {"collideright", TRUTH_NO, ABUT_RIGHT},
};

static bool spells_any(const char *text, const char *const *words) {
    while (*words && !ab_text_spells(text, *words)) {
        words++;
    }
    return *words;
}

static text_truth said_solid(model_properties properties) {
    text_truth said = TRUTH_UNSAID;
    for (size_t i = 0; i < properties.count && said == TRUTH_UNSAID; i++) {
        if (spells_any(properties.items[i].name, solid_property_names)) {
            said = ab_text_truth(properties.items[i].value);
        }
    }
    return said;
}

static double *gap_named(abut_gaps *gaps, const char *name) {
    static const char *const names[] = {"top", "bottom", "left", "right"};
    double *const sides[] = {&gaps->top, &gaps->bottom, &gaps->left, &gaps->right};
    for (size_t i = 0; i < 4; i++) {
        if (ab_text_spells(name, names[i])) {
            return sides[i];
        }
    }
    return NULL;
}

// Returns what the value should have been, or null if all is well.
static const char *read_trait(model_property property, tile_traits *traits) {
    double *gap = gap_named(&traits->gaps, property.name);
    if (gap) {
        double pixels = 0;
        if (!ab_text_number(property.value, &pixels) || pixels < 0) {
            return "a gap of 0 or more pixels";
        }
        *gap = pixels;
        traits->marked = true;
        return NULL;
    }
    text_truth truth = ab_text_truth(property.value);
    bool needs_truth = spells_any(property.name, solid_property_names);
    for (size_t i = 0; i < sizeof face_properties / sizeof *face_properties; i++) {
        if (ab_text_spells(property.name, face_properties[i].name)) {
            bool off = truth == face_properties[i].when;
            traits->faces_off |= off ? face_properties[i].faces_off : 0;
            traits->marked |= off || truth == TRUTH_YES;
            needs_truth = true;
        }
    }
    return needs_truth && truth == TRUTH_UNSAID ? "true or false" : NULL;
}

tile_traits ab_solid_traits(load_state *load, const model_tile *tile) {
    tile_traits traits = {.solid = said_solid(tile->properties)};
    for (size_t i = 0; i < tile->properties.count; i++) {
        model_property property = tile->properties.items[i];
        const char *wanted = read_trait(property, &traits);
        if (wanted) {
            ab_load_warn(load, tile->place, "property \"%.40s\" is ignored: \"%.40s\" is not %s",
                         property.name, property.value, wanted);
        }
    }
    for (size_t i = 0; i < tile->object_count; i++) {
        traits.marked |= tile->objects[i].form != FORM_MARKER;
    }
    return traits;
}

static bool answers_to(const model_layer *layer, const char *name) {
    while (layer && strcmp(layer->name, name) != 0) {
        layer = layer->group;
    }
    return layer;
}

solid_rule ab_solid_rule(const load_state *load, const model_layer *layer) {
    for (size_t i = 0; i < load->desc.solid_layer_count; i++) {
        if (answers_to(layer, load->desc.solid_layers[i])) {
            return SOLID_ALL;
        }
    }
    if (load->desc.solid_layer_count > 0) {
        return SOLID_NONE;
    }
    // The innermost word wins, and a property outranks a name.
    for (; layer; layer = layer->group) {
        text_truth said = said_solid(layer->properties);
        if (said == TRUTH_NO) {
            return SOLID_NONE;
        }
        if (said == TRUTH_YES || spells_any(layer->name, solid_layer_names)) {
            return SOLID_UNLESS_REFUSED;
        }
    }
    return SOLID_IF_MARKED;
}

bool ab_solid_tile(solid_rule rule, const tile_traits *traits) {
    if (rule == SOLID_ALL || rule == SOLID_NONE) {
        return rule == SOLID_ALL;
    }
    if (traits->solid != TRUTH_UNSAID) {
        return traits->solid == TRUTH_YES;
    }
    return rule == SOLID_UNLESS_REFUSED || traits->marked;
}

static const char *list_tile_layers(const model_level *level, char *list) {
    size_t used = 0, left_out = 0;
    for (const model_layer *layer = level->layers; layer; layer = layer->next) {
        if (layer->kind != ABUT_LAYER_TILES) {
            continue;
        }
        if (used + strlen(layer->name) + sizeof ", \"\" and 4096 more" > LIST_SIZE) {
            left_out++;
        } else {
            used += (size_t)snprintf(list + used, LIST_SIZE - used, "%s\"%s\"",
                                     used ? ", " : "the tile layers are ", layer->name);
        }
    }
    if (left_out > 0) {
        snprintf(list + used, LIST_SIZE - used, " and %zu more", left_out);
    }
    return used + left_out > 0 ? list : "the map has no tile layers";
}

void ab_solid_check_choice(load_state *load, const model_level *level) {
    for (size_t i = 0; i < load->desc.solid_layer_count; i++) {
        const char *name = load->desc.solid_layers[i];
        bool tiles = false, objects = false;
        for (const model_layer *layer = level->layers; layer; layer = layer->next) {
            *(layer->kind == ABUT_LAYER_TILES ? &tiles : &objects) |= answers_to(layer, name);
        }
        char list[LIST_SIZE];
        if (!tiles && objects) {
            ab_load_fail(load, NULL, ABUT_UNSUPPORTED,
                         "\"%.48s\" holds objects, and solid objects are not supported; %s", name,
                         list_tile_layers(level, list));
        } else if (!tiles) {
            ab_load_fail(load, NULL, ABUT_BAD_ARGUMENT, "no layer is called \"%.48s\"; %s", name,
                         list_tile_layers(level, list));
        }
    }
}

void ab_solid_warn(load_state *load, const model_level *level, bool any_solid) {
    for (const model_layer *layer = level->layers; layer; layer = layer->next) {
        if (layer->object_count > 0 && ab_solid_rule(load, layer) >= SOLID_UNLESS_REFUSED) {
            ab_load_warn(load, layer->place,
                         "looks like collision but is not used: solid objects are not supported");
        }
    }
    if (!any_solid) {
        char list[LIST_SIZE];
        ab_load_warn(load, NULL, "nothing is solid: choose the solid layers by name; %s",
                     list_tile_layers(level, list));
    }
}
