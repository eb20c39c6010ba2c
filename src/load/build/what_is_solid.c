#include "load/build/what_is_solid.h"

#include <stdio.h>

// Room for a list of layers that still fits a message, after the path and the cause.
enum { LIST_SIZE = 240, HINT_SIZE = 80 };

static const char *const solid_layer_names[] = {
    "collision", "collisions", "solid", "solids", "wall", "walls", "platform", "platforms", NULL};
static const char *const solid_property_names[] = {"collides",   "collide", "collision",
                                                   "collidable", "solid",   NULL};

static const char *const passable_class_names[] = {"ladder", "ladders", "water", "lava", NULL};

static const struct {
    const char *name;
    text_truth when;
    uint32_t faces_off;
} face_properties[] = {
    {"oneway", TRUTH_YES, ABUT_PLANK},      {"collideup", TRUTH_NO, ABUT_TOP},
    {"collidedown", TRUTH_NO, ABUT_BOTTOM}, {"collideleft", TRUTH_NO, ABUT_LEFT},
    {"collideright", TRUTH_NO, ABUT_RIGHT},
};

static bool spells_any(const char *text, const char *const *words) {
    while (text && *words && !ab_text_spells(text, *words)) {
        words++;
    }
    return text && *words;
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
static const char *read_trait(model_property property, bool has_gaps, solid_traits *traits) {
    double *gap = has_gaps ? gap_named(&traits->gaps, property.name) : NULL;
    // An LDtk tag such as "Top" is a property that is true, and no gap.
    if (gap && strcmp(property.value, "true") != 0) {
        double pixels = 0;
        if (!ab_text_number(property.value, &pixels) || pixels < 0) {
            return "a gap of 0 or more pixels";
        }
        *gap = pixels;
        traits->marked = BY_GAPS_OR_FACES;
        return NULL;
    }
    text_truth truth = ab_text_truth(property.value);
    bool needs_truth = spells_any(property.name, solid_property_names);
    for (size_t i = 0; i < sizeof face_properties / sizeof *face_properties; i++) {
        if (ab_text_spells(property.name, face_properties[i].name)) {
            bool off = truth == face_properties[i].when;
            traits->faces_off |= off ? face_properties[i].faces_off : 0;
            traits->marked = off || truth == TRUTH_YES ? BY_GAPS_OR_FACES : traits->marked;
            needs_truth = true;
        }
    }
    return needs_truth && truth == TRUTH_UNSAID ? "true or false" : NULL;
}

static solid_traits read_traits(load_state *load, const doc_node *place,
                                model_properties properties, bool has_gaps) {
    text_truth said = said_solid(properties);
    solid_traits traits = {.said = {said == TRUTH_YES, said ? BY_PROPERTY : BY_NOTHING}};
    for (size_t i = 0; i < properties.count; i++) {
        model_property property = properties.items[i];
        const char *wanted = read_trait(property, has_gaps, &traits);
        if (wanted) {
            ab_load_warn(load, place, "property \"%.40s\" is ignored: \"%.40s\" is not %s",
                         property.name, property.value, wanted);
        }
    }
    return traits;
}

// An LDtk tile's tags are properties that are true.
static bool is_called(const model_tile *tile, const char *const *names) {
    bool called = spells_any(tile->class_name, names);
    for (size_t i = 0; i < tile->properties.count; i++) {
        model_property property = tile->properties.items[i];
        called |= spells_any(property.name, names) && ab_text_truth(property.value) == TRUTH_YES;
    }
    return called;
}

solid_traits ab_tile_traits(load_state *load, const model_tile *tile, bool class_is_meaning) {
    solid_traits traits = read_traits(load, tile->place, tile->properties, true);
    traits.marked = tile->tracing.drawn ? BY_SHAPES : traits.marked;
    if (class_is_meaning && !traits.said.reason &&
        (is_called(tile, solid_layer_names) || is_called(tile, passable_class_names))) {
        traits.said = (solid_verdict){is_called(tile, solid_layer_names), BY_CLASS};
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
    solid_traits traits = read_traits(load, object->place, object->properties, false);
    traits.marked = ab_tile_gaps(object->tile, &traits.gaps) ? BY_GAPS_OR_FACES : traits.marked;
    traits.marked = object->tracing.drawn ? BY_SHAPES : traits.marked;
    return traits;
}

bool ab_layer_answers_to(const model_layer *layer, const char *name) {
    while (layer && strcmp(layer->name, name) != 0) {
        layer = layer->group;
    }
    return layer;
}

// The layer or group whose word counts: the innermost wins, and a property outranks a name.
static const model_layer *spokesman(const model_layer *layer) {
    while (layer && !said_solid(layer->properties) && !spells_any(layer->name, solid_layer_names)) {
        layer = layer->group;
    }
    return layer;
}

solid_verdict ab_layer_verdict(const load_state *load, const model_layer *layer) {
    if (load->desc.solid_layer_count > 0) {
        bool chosen = false;
        for (size_t i = 0; i < load->desc.solid_layer_count; i++) {
            chosen |= ab_layer_answers_to(layer, load->desc.solid_layers[i]);
        }
        return (solid_verdict){chosen, BY_CHOICE};
    }
    if (layer->all_solid) {
        return (solid_verdict){true, BY_FORMAT};
    }
    layer = spokesman(layer);
    if (!layer) {
        return (solid_verdict){false, BY_NOTHING};
    }
    text_truth said = said_solid(layer->properties);
    return (solid_verdict){said != TRUTH_NO, said ? BY_LAYER_PROPERTY : BY_LAYER_NAME};
}

solid_verdict ab_item_verdict(solid_verdict of_layer, const solid_traits *traits) {
    if (of_layer.reason == BY_CHOICE || (of_layer.reason && !of_layer.solid)) {
        return of_layer;
    }
    if (traits->said.reason && !(traits->said.solid && of_layer.solid)) {
        return traits->said;
    }
    return of_layer.solid ? of_layer : (solid_verdict){traits->marked, traits->marked};
}

static const char *why_not(solid_verdict verdict) {
    if (verdict.solid) {
        return "it would be solid, but holds nothing that can be";
    }
    if (verdict.reason) {
        return verdict.reason == BY_CHOICE ? "it is not among the chosen layers"
                                           : "a property of the layer or its group says not";
    }
    return "neither its name, its properties nor what it holds say solid";
}

const char *ab_explain_layer(load_state *load, const model_layer *layer, uint32_t reasons) {
    const char *const phrases[REASON_COUNT] = {
        [BY_CHOICE] = "it was chosen",
        [BY_FORMAT] = layer->all_solid,
        [BY_LAYER_NAME] = spokesman(layer) == layer ? "its name" : "its group's name",
        [BY_LAYER_PROPERTY] = spokesman(layer) == layer ? "its property" : "its group's property",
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
    const char *why = *text ? text : why_not(ab_layer_verdict(load, layer));
    return ab_arena_text(load, &load->kept, why, strlen(why));
}

static bool is_named_before(const model_level *level, const model_layer *layer) {
    const model_layer *first = level->layers;
    while (strcmp(first->name, layer->name) != 0) {
        first = first->next;
    }
    return first != layer;
}

static const char *list_layers(const model_level *level, char *list) {
    size_t used = 0, left_out = 0;
    for (const model_layer *layer = level->layers; layer; layer = layer->next) {
        if (is_named_before(level, layer)) {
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

void ab_solid_check_choice(load_state *load, const model_level *level) {
    for (size_t i = 0; i < load->desc.solid_layer_count && !load->desc.no_rooms; i++) {
        const char *name = load->desc.solid_layers[i];
        const model_layer *layer = level->layers;
        while (layer && !ab_layer_answers_to(layer, name)) {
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
    // LDtk keeps collision in IntGrids, so one of those is the best guess.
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
