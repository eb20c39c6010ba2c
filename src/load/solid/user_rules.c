// Tests the rules in order, and merges the first match into the tile's description. A tile's
// "filled part" is the part of its cell that collides, given as gaps, a slope, heights or shapes.
#include "load/solid/user_rules.h"

#include "load/common/errors.h"
#include "load/common/text.h"
#include "load/solid/layer_names.h"

void ab_check_user_rules(load_state *load) {
    const abut_load_desc *desc = &load->desc;
    if (desc->rule_count > 0 && !desc->rules) {
        ab_load_fail(load, NULL, ABUT_BAD_ARGUMENT, "rules: null, but rule_count is above 0");
        return;
    }
    for (size_t i = 0; i < desc->rule_count; i++) {
        const abut_load_rule *rule = &desc->rules[i];
        if (rule->value && !rule->property) {
            ab_load_fail(load, NULL, ABUT_BAD_ARGUMENT, "rules[%zu]: a value needs a property", i);
        } else if (rule->last && (rule->first == 0 || rule->first > rule->last)) {
            ab_load_fail(load, NULL, ABUT_BAD_ARGUMENT,
                         "rules[%zu]: first must be from 1 up to last", i);
        }
    }
}

static bool applies_to_layer(const abut_load_rule *rule, const model_layer *layer) {
    return !rule->layer || (rule->no_groups ? strcmp(layer->name, rule->layer) == 0
                                            : ab_layer_or_group_is_named(layer, rule->layer));
}

bool ab_rule_selects_by_id(const abut_load_rule *rule, const model_layer *layer) {
    return !rule->class_name && !rule->property && applies_to_layer(rule, layer);
}

// Whether the item has the property with exactly this value. A null `value` matches any value that
// is not false.
static bool has_property(const abut_load_item *item, const char *name, const char *value) {
    const abut_property *property = abut_property_find(item->properties, name);
    return property &&
           (value ? strcmp(property->text, value) == 0 : ab_text_truth(property->text) != TRUTH_NO);
}

static bool rule_matches(const abut_load_rule *rule, const model_layer *layer,
                         const abut_load_item *item) {
    bool tags_are_classes = !item->object && layer->palette->tags_are_classes;
    uint32_t last = rule->last ? rule->last : rule->first;
    return applies_to_layer(rule, layer) &&
           (!rule->class_name || strcmp(rule->class_name, item->class_name) == 0 ||
            (tags_are_classes && has_property(item, rule->class_name, "true"))) &&
           (!rule->property || has_property(item, rule->property, rule->value)) &&
           (rule->first == 0 || (item->id >= rule->first && item->id <= last));
}

static bool has_slope(const abut_tile_desc *tile) {
    return tile->slope.left != 0 || tile->slope.right != 0;
}

void ab_apply_rule(const abut_load_rule *rule, abut_tile_desc *tile) {
    const abut_tile_desc *given = &rule->tile, own = *tile;
    if (has_gaps(given->gaps) || has_slope(given) || given->height_count > 0 ||
        given->shape_count > 0 || given->shapeless) {
        *tile = *given;
    }
    tile->faces_off = given->faces_off || rule->all_faces ? given->faces_off : own.faces_off;
    tile->category = given->category ? given->category : own.category;
    tile->user = given->user ? given->user : own.user;
    tile->passable = given->passable;
}

// Calls the user's judge. If the judge gives the tile a new kind of filled part, such as a slope in
// place of shapes, the old kind is cleared, so that the judge need not clear it.
static void ask_judge(const abut_load_desc *desc, const abut_load_item *item,
                      abut_tile_desc *tile) {
    abut_tile_desc before = *tile;
    desc->judge(desc->context, item, tile);
    bool gaps = has_gaps(tile->gaps) && !has_gaps(before.gaps);
    bool slope = has_slope(tile) && !has_slope(&before);
    bool heights = tile->height_count > 0 && before.height_count == 0;
    bool shapes = tile->shape_count > 0 && before.shape_count == 0;
    if (gaps || slope || heights || shapes) {
        tile->gaps = gaps ? tile->gaps : (abut_gaps){0};
        tile->slope.left = slope ? tile->slope.left : 0;
        tile->slope.right = slope ? tile->slope.right : 0;
        tile->height_count = heights ? tile->height_count : 0;
        tile->shape_count = shapes ? tile->shape_count : 0;
        tile->shapeless = false;
    }
}

user_override ab_apply_rules_and_judge(const load_state *load, const model_layer *layer,
                                       const abut_load_item *item, abut_tile_desc *tile) {
    const abut_load_desc *desc = &load->desc;
    user_override user = {BY_NOTHING, false};
    for (size_t i = 0; i < desc->rule_count && !user.reason; i++) {
        const abut_load_rule *rule = &desc->rules[i];
        if (rule_matches(rule, layer, item)) {
            ab_apply_rule(rule, tile);
            user = (user_override){BY_RULE, rule->tile.faces_off || rule->all_faces};
        }
    }
    abut_tile_desc ruled = *tile;
    if (desc->judge) {
        ask_judge(desc, item, tile);
    }
    if (tile->passable != ruled.passable || tile->faces_off != ruled.faces_off) {
        user = (user_override){BY_JUDGE, user.sets_faces || tile->faces_off != ruled.faces_off};
    }
    return user;
}
