// Passes on the core library's errors, and copies data from the scratch arena to the level's arena.
#include "load/build/builder.h"

#include "load/common/errors.h"
#include "load/common/memory.h"
#include "load/common/text.h"

void ab_fail_on_core_error(level_builder *builder, const doc_node *location, abut_status status) {
    if (status != ABUT_OK) {
        ab_load_fail(builder->load, location, status, "%s", builder->error.message);
    }
}

const char *ab_copy_text_to_level(load_state *load, const char *text) {
    const char *copy =
        text && *text ? ab_arena_copy_text(load, &load->level_arena, text, strlen(text)) : NULL;
    return copy ? copy : "";
}

// Returns a property's value as a number: 1 for true, 0 for false, and NaN for other text that is
// not a number.
static double numeric_value(const char *text) {
    double number = 0;
    if (ab_text_number(text, &number)) {
        return number;
    }
    text_truth truth = ab_text_truth(text);
    return truth ? (double)(truth == TRUTH_YES) : NAN;
}

abut_properties ab_copy_properties_to_level(load_state *load, model_properties properties) {
    abut_property *items =
        properties.count ? ab_arena_take(load, &load->level_arena, properties.count, sizeof *items)
                         : NULL;
    for (size_t i = 0; items && i < properties.count; i++) {
        model_property property = properties.items[i];
        items[i] = (abut_property){.name = ab_copy_text_to_level(load, property.name),
                                   .text = ab_copy_text_to_level(load, property.value),
                                   .number = numeric_value(property.value)};
    }
    return (abut_properties){items, items ? properties.count : 0};
}
