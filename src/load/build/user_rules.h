// The caller's rules and judge, which overrule what solid.h decides.
#ifndef ABUT_LOAD_BUILD_USER_RULES_H
#define ABUT_LOAD_BUILD_USER_RULES_H

#include "load/build/what_is_solid.h"

void ab_check_rules(load_state *load);

// Whether a rule is about a whole range of a layer's ids, described or not.
bool ab_rule_takes_range(const abut_load_rule *rule, const model_layer *layer);

void ab_apply_rule(const abut_load_rule *rule, abut_tile_desc *tile);

// Lets the first rule that matches, and then the judge, change `tile`. Returns which of them had
// the last word, or else `reason`. `tags_are_classes`: a property that is true is a class too.
solid_reason ab_overrule(const load_state *load, const model_layer *layer,
                         const abut_load_item *item, bool tags_are_classes, solid_reason reason,
                         abut_tile_desc *tile);

#endif
