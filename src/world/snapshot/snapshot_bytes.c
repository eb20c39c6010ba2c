// Writing and reading a snapshot as bytes, in the format of docs/reference/stored-formats.md.
// abut_world_hash() runs the same writing code on a world, with a writer that hashes the values in
// place of storing them.
#include "world/snapshot/snapshot.h"

#include "tiles/serialize/map_bytes.h"
#include "world/snapshot/body_bytes.h"
#include "world/snapshot/contact_bytes.h"

static const ab_format snapshot_format = {"ABUTSNAP", "snapshot", 2};

static void put_world_state(ab_writer *out, const ab_body_source *bodies,
                            const ab_contacts *contacts, const abut_map *map) {
    ab_put_bodies(out, bodies);
    ab_put_contacts(out, contacts);
    put_u8(out, map != NULL);
    if (map) {
        ab_put_map(out, map);
    }
}

uint64_t abut_world_hash(const abut_world *world) {
    if (!world) {
        return 0;
    }
    ab_writer out = {.hashing = true};
    put_world_state(&out, &(ab_body_source){&world->bodies, &world->shapes, .broad = &world->broad},
                    &world->contacts, world->map);
    return mix_bits(out.hash);
}

typedef struct snapshot_write_source {
    const abut_snapshot *snapshot;
    uint32_t *numbers; // Scratch for ab_body_source::numbers.
} snapshot_write_source;

static void put_snapshot(ab_writer *out, const void *context) {
    const snapshot_write_source *source = context;
    const abut_snapshot *snapshot = source->snapshot;
    memset(source->numbers, 0, snapshot->shapes.count * sizeof *source->numbers);
    ab_body_source bodies = {&snapshot->bodies, &snapshot->shapes, NULL,
                             snapshot_changed_slots(snapshot), source->numbers};
    put_world_state(out, &bodies, &snapshot->contacts, snapshot->map);
}

abut_status abut_snapshot_write(const abut_snapshot *snapshot, void *buffer, size_t capacity,
                                size_t *size, abut_error *error) {
    if (!snapshot) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, "snapshot");
    }
    size_t shape_count = snapshot->shapes.count;
    uint32_t *numbers = ab_allocate(&snapshot->allocator, shape_count, sizeof *numbers);
    if (!numbers) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "writing a snapshot");
    }
    abut_status status =
        ab_write_file(&snapshot_format, put_snapshot, &(snapshot_write_source){snapshot, numbers},
                      buffer, capacity, size, error);
    ab_release(&snapshot->allocator, numbers, shape_count, sizeof *numbers);
    return status;
}

abut_status abut_snapshot_read(abut_snapshot *snapshot, const void *bytes, size_t size,
                               abut_error *error) {
    if (!snapshot || (!bytes && size > 0)) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, snapshot ? "bytes" : "snapshot");
    }
    ab_reader in = ab_reader_open(&snapshot_format, bytes, size, error);
    abut_snapshot read = {.allocator = snapshot->allocator};
    ab_get_bodies(&in, &read);
    ab_get_contacts(&in, &read);
    if (ab_get_flags(&in, 1)) {
        read.map = abut_map_create(&(abut_map_desc){.allocator = read.allocator}, NULL);
        if (reader_require_memory(&in, read.map != NULL)) {
            ab_get_map(&in, read.map);
        }
    }
    if (reader_require(&in, in.at == in.end, "bytes are left over")) {
        ab_snapshot_free(snapshot);
        *snapshot = read;
    } else {
        ab_snapshot_free(&read);
    }
    return in.status;
}
