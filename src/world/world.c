// Creating and destroying a world, and the calls that only read its state.
#include "world/world.h"

#include "base/error.h"

abut_world *abut_world_create(const abut_world_desc *desc, abut_error *error) {
    abut_world_desc options = desc ? *desc : (abut_world_desc){0};
    abut_broad_desc broad = {.kind = options.broad,
                             .cell_size = options.cell_size,
                             .max_pairs = options.max_contacts,
                             .tasks = options.tasks,
                             .allocator = options.allocator};
    if (ab_broad_check(&broad, error) != ABUT_OK) {
        return NULL;
    }
    const char *simd = abut_simd_name(options.simd);
    const ab_kernels *kernels = simd ? ab_kernels_for(options.simd) : NULL;
    if (!kernels) {
        ab_blame(error, simd ? ABUT_UNSUPPORTED : ABUT_BAD_ARGUMENT, simd ? simd : "simd");
        return NULL;
    }
    abut_world *world = ab_allocate(&options.allocator, 1, sizeof *world);
    if (!world) {
        ab_blame(error, ABUT_OUT_OF_MEMORY, "world");
        return NULL;
    }
    *world = (abut_world){.allocator = options.allocator,
                          .tasks = options.tasks,
                          .kernels = kernels,
                          .map = options.map,
                          .broad = {.desc = broad, .simd = options.simd},
                          .statics.broad = {.desc = broad, .simd = options.simd}};
    return world;
}

void abut_world_destroy(abut_world *world) {
    if (!world) {
        return;
    }
    abut_allocator allocator = world->allocator;
    ab_bodies_free(&world->bodies, &allocator);
    ab_shapes_free(&world->shapes, &allocator);
    ab_broad_free(&world->broad);
    ab_contacts_free(&world->contacts, &allocator);
    ab_array_free(&allocator, &world->filters.pairs, sizeof(abut_pair));
    ab_solver_free(&world->solver, &allocator);
    ab_statics_free(&world->statics, &allocator);
    ab_release(&allocator, world, 1, sizeof *world);
}

abut_status ab_check_body(const abut_world *world, abut_body body, abut_error *error) {
    if (!world) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, "world");
    }
    return body_exists(&world->bodies, body) ? ABUT_OK : ab_blame(error, ABUT_STALE_HANDLE, "body");
}

abut_map *abut_world_map(const abut_world *world) { return world ? world->map : NULL; }

size_t abut_world_body_count(const abut_world *world) { return world ? world->bodies.count : 0; }

abut_body abut_world_next(const abut_world *world, abut_body body) {
    uint64_t slot = body ? (uint64_t)body_slot(body) + 1 : 0;
    for (; world && slot < world->bodies.slot_count; slot++) {
        if (slot_is_used(&world->bodies, (uint32_t)slot)) {
            return body_handle_in(&world->bodies, (uint32_t)slot);
        }
    }
    return 0;
}

const abut_body_contact *abut_world_contacts(const abut_world *world, size_t *count) {
    if (count) {
        *count = world ? world->contacts.all.count : 0;
    }
    return world ? world->contacts.all.items : NULL;
}

const abut_tile_contact *abut_world_tile_contacts(const abut_world *world, size_t *count) {
    if (count) {
        *count = world ? world->contacts.tiles.count : 0;
    }
    return world ? world->contacts.tiles.items : NULL;
}

abut_stats abut_world_stats(const abut_world *world) {
    return world ? world->stats : (abut_stats){0};
}
