// The user's `rules` and `judge` callback (abut_load_desc), which override the decisions of
// what_is_solid.h.
#ifndef ABUT_LOAD_SOLID_USER_RULES_H
#define ABUT_LOAD_SOLID_USER_RULES_H

#include "load/solid/what_is_solid.h"

// Fails the load if any rule is malformed.
void ab_check_user_rules(load_state *load);

// Whether a rule applies to this layer and tests neither class nor property. Such a rule covers a
// whole range of ids, including tiles that the tileset does not describe.
bool ab_rule_selects_by_id(const abut_load_rule *rule, const model_layer *layer);

// Changes `tile` as a rule says. The tile keeps its own filled part, faces, category and user value
// wherever the rule gives none.
void ab_apply_rule(const abut_load_rule *rule, abut_tile_desc *tile);

typedef struct user_override {
    // BY_JUDGE if the judge changed whether the tile is solid or one-way, or else BY_RULE if a rule
    // matched, or else BY_NOTHING.
    solid_reason reason;
    bool sets_faces;
} user_override;

// Applies the first rule that matches `item` to `tile`, and then calls the judge.
user_override ab_apply_rules_and_judge(const load_state *load, const model_layer *layer,
                                       const abut_load_item *item, abut_tile_desc *tile);

#endif
