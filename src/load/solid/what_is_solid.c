// Matches the names of layers, classes and properties against tables of the names that level
// designers commonly use.
#include "load/solid/what_is_solid.h"

#include "load/common/errors.h"
#include "load/common/memory.h"
#include "load/common/text.h"
#include "load/common/warnings.h"

#include <stdio.h>

// The sizes of two parts of a message, chosen so that they still fit after the path and the cause.
enum { LIST_SIZE = 240, HINT_SIZE = 80 };

// The names that make a layer, or an LDtk value or tag, solid.
static const char *const solid_names[] = {"collision", "collisions", "solid",     "solids", "wall",
                                          "walls",     "platform",   "platforms", NULL};

static const char *const solid_property_names[] = {"collides",   "collide", "collision",
                                                   "collidable", "solid",   NULL};

static const char *const passable_class_names[] = {"ladder", "ladders", "water", "lava", NULL};

// The properties that let bodies through some faces of a tile or an object.
static const struct {
    const char *name;
    text_truth turns_off_when;
    uint32_t faces_off;
} face_properties[] = {
    {"oneway", TRUTH_YES, ABUT_PLANK},      {"collideup", TRUTH_NO, ABUT_TOP},
    {"collidedown", TRUTH_NO, ABUT_BOTTOM}, {"collideleft", TRUTH_NO, ABUT_LEFT},
    {"collideright", TRUTH_NO, ABUT_RIGHT},
};

// Whether `text`, which may be null, matches a word in the null-terminated list.
static bool matches_any(const char *text, const char *const *words) {
    while (text && *words && !ab_text_matches_word(text, *words)) {
        words++;
    }
    return text && *words;
}

// Returns the value of the first solidity property that is true or false.
static text_truth read_solidity_property(model_properties properties) {
    text_truth stated = TRUTH_UNKNOWN;
    for (size_t i = 0; i < properties.count && stated == TRUTH_UNKNOWN; i++) {
        if (matches_any(properties.items[i].name, solid_property_names)) {
            stated = ab_text_truth(properties.items[i].value);
        }
    }
    return stated;
}

static double *gap_named(abut_gaps *gaps, const char *name) {
    static const char *const names[] = {"top", "bottom", "left", "right"};
    double *const sides[] = {&gaps->top, &gaps->bottom, &gaps->left, &gaps->right};
    for (size_t i = 0; i < 4; i++) {
        if (ab_text_matches_word(name, names[i])) {
            return sides[i];
        }
    }
    return NULL;
}

// Adds a gap or face property to `traits`. If a gap, face or solidity property has a bad value,
// returns a description of the values allowed. Otherwise returns null.
static const char *read_trait(model_property property, bool allow_gaps, solid_traits *traits) {
    double *gap = allow_gaps ? gap_named(&traits->gaps, property.name) : NULL;
    // An LDtk tag such as "Top" arrives as a property whose value is "true". It is not a gap.
    if (gap && strcmp(property.value, "true") != 0) {
        double pixels = 0;
        if (!ab_text_number(property.value, &pixels) || pixels < 0) {
            return "a gap of 0 or more pixels";
        }
        *gap = pixels;
        traits->implied = BY_GAPS_OR_FACES;
        return NULL;
    }
    text_truth truth = ab_text_truth(property.value);
    bool needs_truth = matches_any(property.name, solid_property_names);
    for (size_t i = 0; i < sizeof face_properties / sizeof *face_properties; i++) {
        if (ab_text_matches_word(property.name, face_properties[i].name)) {
            bool off = truth == face_properties[i].turns_off_when;
            traits->faces_off |= off ? face_properties[i].faces_off : 0;
            traits->implied = off || truth == TRUTH_YES ? BY_GAPS_OR_FACES : traits->implied;
            needs_truth = true;
        }
    }
    return needs_truth && truth == TRUTH_UNKNOWN ? "true or false" : NULL;
}

static solid_traits read_traits(load_state *load, const doc_node *location,
                                model_properties properties, bool allow_gaps) {
    text_truth stated = read_solidity_property(properties);
    solid_traits traits = {.stated = {stated == TRUTH_YES, stated ? BY_PROPERTY : BY_NOTHING}};
    for (size_t i = 0; i < properties.count; i++) {
        model_property property = properties.items[i];
        const char *wanted = read_trait(property, allow_gaps, &traits);
        if (wanted) {
            ab_load_warn(load, location, "property \"%.40s\" is ignored: \"%.40s\" is not %s",
                         property.name, property.value, wanted);
        }
    }
    return traits;
}

// Whether the tile's class or one of its tags is in `names`. An LDtk tile's tags are stored as
// properties that are true.
static bool has_class_or_tag(const model_tile *tile, const char *const *names) {
    bool found = matches_any(tile->class_name, names);
    for (size_t i = 0; i < tile->properties.count; i++) {
        model_property property = tile->properties.items[i];
        found |= matches_any(property.name, names) && ab_text_truth(property.value) == TRUTH_YES;
    }
    return found;
}

solid_traits ab_tile_traits(load_state *load, const model_tile *tile, bool class_decides_solidity) {
    solid_traits traits = read_traits(load, tile->location, tile->properties, true);
    traits.implied = tile->geometry.has_shapes ? BY_SHAPES : traits.implied;
    if (class_decides_solidity && !traits.stated.reason &&
        (has_class_or_tag(tile, solid_names) || has_class_or_tag(tile, passable_class_names))) {
        traits.stated = (solid_decision){has_class_or_tag(tile, solid_names), BY_CLASS};
    }
    return traits;
}

bool ab_tile_gaps(const model_tile *tile, abut_gaps *gaps) {
    solid_traits traits = {0};
    for (size_t i = 0; tile && i < tile->properties.count; i++) {
        read_trait(tile->properties.items[i], true, &traits);
    }
    *gaps = traits.gaps;
    return gaps->top + gaps->bottom + gaps->left + gaps->right > 0;
}

solid_traits ab_object_traits(load_state *load, const model_object *object) {
    solid_traits traits = read_traits(load, object->location, object->properties, false);
    traits.implied = ab_tile_gaps(object->tile, &traits.gaps) ? BY_GAPS_OR_FACES : traits.implied;
    traits.implied = object->geometry.has_shapes ? BY_SHAPES : traits.implied;
    return traits;
}

bool ab_layer_or_group_is_named(const model_layer *layer, const char *name) {
    while (layer && strcmp(layer->name, name) != 0) {
        layer = layer->group;
    }
    return layer;
}

// Returns the layer, or the innermost group around it, that has a solidity property or a solid
// name. Returns null if there is none.
static const model_layer *find_deciding_layer(const model_layer *layer) {
    while (layer && !read_solidity_property(layer->properties) &&
           !matches_any(layer->name, solid_names)) {
        layer = layer->group;
    }
    return layer;
}

solid_decision ab_decide_layer(const load_state *load, const model_layer *layer) {
    if (load->desc.solid_layer_count > 0) {
        bool chosen = false;
        for (size_t i = 0; i < load->desc.solid_layer_count; i++) {
            chosen |= ab_layer_or_group_is_named(layer, load->desc.solid_layers[i]);
        }
        return (solid_decision){chosen, BY_CHOICE};
    }
    if (layer->why_all_solid) {
        return (solid_decision){true, BY_FORMAT};
    }
    layer = find_deciding_layer(layer);
    if (!layer) {
        return (solid_decision){false, BY_NOTHING};
    }
    // A solidity property overrides the layer's name.
    text_truth stated = read_solidity_property(layer->properties);
    return (solid_decision){stated != TRUTH_NO, stated ? BY_LAYER_PROPERTY : BY_LAYER_NAME};
}

solid_decision ab_decide_item(solid_decision of_layer, const solid_traits *traits) {
    if (of_layer.reason == BY_CHOICE || (of_layer.reason && !of_layer.solid)) {
        return of_layer;
    }
    // If the item and its layer both say solid, the layer's reason is the one reported.
    if (traits->stated.reason && !(traits->stated.solid && of_layer.solid)) {
        return traits->stated;
    }
    return of_layer.solid ? of_layer : (solid_decision){traits->implied, traits->implied};
}

// Explains why nothing in a layer is solid, given the decision for the layer as a whole.
static const char *explain_not_solid(solid_decision decision) {
    if (decision.solid) {
        return "it would be solid, but holds nothing that can be";
    }
    if (decision.reason) {
        return decision.reason == BY_CHOICE ? "it is not among the chosen layers"
                                            : "a property of the layer or its group says not";
    }
    return "neither its name, its properties nor what it holds say solid";
}

const char *ab_explain_layer(load_state *load, const model_layer *layer, uint32_t reasons) {
    const char *const phrases[REASON_COUNT] = {
        [BY_CHOICE] = "it was chosen",
        [BY_FORMAT] = layer->why_all_solid,
        [BY_LAYER_NAME] = find_deciding_layer(layer) == layer ? "its name" : "its group's name",
        [BY_LAYER_PROPERTY] =
            find_deciding_layer(layer) == layer ? "its property" : "its group's property",
        [BY_PROPERTY] = "what has a solidity property",
        [BY_CLASS] = "values or tags named as solid",
        [BY_SHAPES] = "tiles with collision shapes",
        [BY_GAPS_OR_FACES] = "what has gap or face properties",
        [BY_RULE] = "the caller's rules",
        [BY_JUDGE] = "the caller's judge"};
    char text[LIST_SIZE] = "";
    for (uint32_t reason = BY_CHOICE; reason < REASON_COUNT; reason++) {
        size_t used = strlen(text);
        if (reasons & 1U << reason) {
            snprintf(text + used, sizeof text - used, "%s%s", used ? "; " : "", phrases[reason]);
        }
    }
    const char *why = *text ? text : explain_not_solid(ab_decide_layer(load, layer));
    return ab_arena_copy_text(load, &load->level_arena, why, strlen(why));
}

// Whether an earlier layer has the same name as `layer`.
static bool is_repeated_name(const model_level *level, const model_layer *layer) {
    const model_layer *first = level->layers;
    while (strcmp(first->name, layer->name) != 0) {
        first = first->next;
    }
    return first != layer;
}

// Returns text that lists the distinct layer names. `list` is a buffer of LIST_SIZE bytes for it.
static const char *list_layers(const model_level *level, char *list) {
    size_t used = 0, left_out = 0;
    for (const model_layer *layer = level->layers; layer; layer = layer->next) {
        if (is_repeated_name(level, layer)) {
            continue;
        }
        if (used + strlen(layer->name) + sizeof ", \"\" and 4096 more" > LIST_SIZE) {
            left_out++;
        } else {
            used += (size_t)snprintf(list + used, LIST_SIZE - used, "%s\"%s\"",
                                     used ? ", " : "the layers are ", layer->name);
        }
    }
    if (left_out > 0) {
        snprintf(list + used, LIST_SIZE - used, " and %zu more", left_out);
    }
    return used + left_out > 0 ? list : "the map has no layers";
}

void ab_check_chosen_layers(load_state *load, const model_level *level) {
    for (size_t i = 0; i < load->desc.solid_layer_count && !load->desc.no_rooms; i++) {
        const char *name = load->desc.solid_layers[i];
        const model_layer *layer = level->layers;
        while (layer && !ab_layer_or_group_is_named(layer, name)) {
            layer = layer->next;
        }
        char list[LIST_SIZE];
        if (!layer) {
            ab_load_fail(load, NULL, ABUT_BAD_ARGUMENT, "no layer is called \"%.48s\"; %s", name,
                         list_layers(level, list));
        }
    }
}

void ab_warn_nothing_solid(load_state *load, const model_level *level) {
    char list[LIST_SIZE];
    // LDtk projects usually keep collision in an IntGrid layer, so the first one is suggested. It
    // is not made solid by default, because an IntGrid may just as well hold biomes or zones.
    const model_layer *grid = level->layers;
    while (grid && grid->kind != ABUT_LAYER_INTGRID) {
        grid = grid->next;
    }
    char hint[HINT_SIZE] = "";
    if (grid && load->desc.solid_layer_count == 0) {
        snprintf(hint, sizeof hint, ", such as the IntGrid layer \"%.40s\"", grid->name);
    }
    ab_load_warn(load, NULL, "nothing is solid: choose the solid layers by name%s; %s", hint,
                 list_layers(level, list));
}
