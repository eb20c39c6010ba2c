#include "world/compact_shapes.h"

#include "broad/grid.h"
#include "narrow/pair.h"

static uint8_t kind_of(const abut_shape *shape) {
    if (shape->form != FORM_BOX || shape->off_center) {
        return KIND_OTHER;
    }
    return is_centered_circle(shape) ? KIND_CIRCLE : KIND_BOX;
}

bool ab_compact_shapes_fill(ab_compact_shapes *compact, const abut_allocator *allocator,
                            const ab_shape_store *store) {
    if (compact_shapes_match(compact, store)) {
        return true;
    }
    if (!reserve_scratch(allocator, &compact->kinds, store->count, 1) ||
        !reserve_scratch(allocator, &compact->radii, store->count, sizeof(double))) {
        return false;
    }
    uint8_t *kinds = compact->kinds.items;
    double *radii = compact->radii.items;
    bool any_box = false;
    for (uint32_t i = 0; i < store->count; i++) {
        kinds[i] = kind_of(stored_shape(store, i));
        radii[i] = stored_shape(store, i)->radius;
        any_box |= kinds[i] == KIND_BOX;
    }
    if (any_box &&
        !reserve_scratch(allocator, &compact->cores, store->count, sizeof(ab_compact_core))) {
        return false;
    }
    for (uint32_t i = 0; any_box && i < store->count; i++) {
        const abut_shape *shape = stored_shape(store, i);
        ((ab_compact_core *)compact->cores.items)[i] =
            (ab_compact_core){shape->core, shape->extent};
    }
    compact->version = store->version;
    return true;
}

void ab_compact_shapes_free(ab_compact_shapes *compact, const abut_allocator *allocator) {
    ab_array_free(allocator, &compact->kinds, 1);
    ab_array_free(allocator, &compact->radii, sizeof(double));
    ab_array_free(allocator, &compact->cores, sizeof(ab_compact_core));
}
