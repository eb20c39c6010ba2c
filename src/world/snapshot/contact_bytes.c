// The contacts as bytes. The lists that only the last step's events read are stored as keys.
#include "world/snapshot/snapshot.h"

#include "base/heap.h"
#include "tiles/serialize/map_bytes.h"

enum {
    KEY_BYTES = 19,
    CONTACT_BYTES = KEY_BYTES + 90,
    LINK_BYTES = 19,
    TILE_KEY_BYTES = 13,
    TILE_BYTES = TILE_KEY_BYTES + 33
};

// No two shapes lie deeper than this in each other.
#define LONGEST_PUSH (64 * AB_MAX_COORDINATE)

AB_INLINE void put_key(ab_writer *out, ab_contact_key key) {
    put_u64(out, key_body_a(key));
    put_u64(out, key_body_b(key));
    put_bytes(out,
              key_hitbox_a(key) | (uint32_t)key_hitbox_b(key) << 8 |
                  (uint32_t)key_has_sensor(key) << 16,
              3);
}

AB_INLINE void put_contact(ab_writer *out, const abut_body_contact *found) {
    const abut_contact *contact = &found->contact;
    put_key(out, key_of(found));
    put_u8(out, contact->hit | (uint32_t)contact->buried << 1 | (uint32_t)found->swept << 2);
    put_u8(out, contact->point_count);
    put_f64(out, found->t);
    put_vec(out, contact->normal);
    put_f64(out, contact->depth);
    put_vec(out, contact->push);
    put_vec(out, contact->points[0]);
    put_vec(out, contact->points[1]);
    put_u32(out, contact->part_a);
    put_u32(out, contact->part_b);
}

static void put_tiles(ab_writer *out, const ab_array *list, bool only_keys) {
    put_count(out, list->count);
    for (size_t i = 0; i < list->count; i++) {
        const abut_tile_contact *contact = (const abut_tile_contact *)list->items + i;
        put_u64(out, contact->body);
        put_u8(out, contact->hitbox);
        put_u32(out, contact->category);
        if (!only_keys) {
            put_u8(out, contact->overlap | (uint32_t)contact->swept << 1);
            put_u32(out, contact->tile.layer);
            put_cell(out, contact->tile.cell);
            put_u32(out, contact->tile.id);
            put_u32(out, contact->tile.category);
            put_u32(out, contact->tile.part);
            put_u64(out, contact->tile.user);
        }
    }
}

AB_INLINE void put_link(ab_writer *out, const ab_kept_link *link) {
    abut_pair slots = slots_of_rank(link->rank), hitboxes = hitboxes_of_rank(link->rank);
    put_u64(out, slots.a | (uint64_t)slots.b << 32);
    put_bytes(out, hitboxes.a | hitboxes.b << 8 | (uint32_t)link->idle << 16, 3);
    put_f64(out, link->force);
}

// With no events, the lists of the step before are stored as equal to those of now.
void ab_put_contacts(ab_writer *out, const ab_contacts *contacts) {
    ab_writer local = *out; // A compiler can keep this in registers.
    put_count(&local, contacts->all.count);
    put_count(&local, contacts->resting.count);
    for (size_t i = 0; i < contacts->all.count; i++) {
        put_contact(&local, (const abut_body_contact *)contacts->all.items + i);
    }
    const ab_array *before = contacts->no_events ? &contacts->keys : &contacts->replaced;
    put_count(&local, before->count);
    for (size_t i = 0; i < before->count; i++) {
        put_key(&local, ((const ab_contact_key *)before->items)[i]);
    }
    put_u8(&local, contacts->separated);
    put_count(&local, contacts->links.count);
    for (size_t i = 0; i < contacts->links.count; i++) {
        put_link(&local, (const ab_kept_link *)contacts->links.items + i);
    }
    *out = local;
    put_tiles(out, &contacts->tiles, false);
    put_tiles(out, contacts->no_events ? &contacts->tiles : &contacts->last_tiles, true);
}

// A hitbox must be of a body that once was. If its contact is `current`, and its slot has not
// changed since the step that found it, it must still be there.
static void check_hitbox(ab_reader *in, const abut_snapshot *snapshot, abut_body body,
                         uint32_t hitbox, bool current) {
    const ab_bodies *bodies = &snapshot->bodies;
    uint32_t slot = body_slot(body), generation = (uint32_t)(body >> 32);
    if (expect(in,
               slot < bodies->slot_count && (generation & 1) && hitbox < ABUT_MAX_HITBOXES &&
                   (generation <= bodies->generations[slot] || bodies->generations[slot] == 0),
               "a contact names a body or hitbox that never was") &&
        current && !snapshot_touched(snapshot)[slot]) {
        expect(in,
               body_exists(bodies, body) &&
                   hitbox_after(bodies, FIRST_HITBOX(bodies, slot), hitbox),
               "a contact names a body or hitbox that is gone");
    }
}

static ab_contact_key get_key(ab_reader *in, const abut_snapshot *snapshot, bool current) {
    abut_body a = get_u64(in);
    abut_body b = get_u64(in);
    uint8_t hitbox_a = get_u8(in);
    uint8_t hitbox_b = get_u8(in);
    bool sensor = ab_get_flags(in, 1);
    check_hitbox(in, snapshot, a, hitbox_a, current);
    check_hitbox(in, snapshot, b, hitbox_b, current);
    expect(in, body_slot(a) < body_slot(b), "a contact's bodies are out of order");
    return make_key(a, b, hitbox_a, hitbox_b, sensor);
}

// Returns its rank.
static uint64_t get_contact(ab_reader *in, const abut_snapshot *snapshot,
                            abut_body_contact *found) {
    ab_contact_key key = get_key(in, snapshot, true);
    uint32_t flags = ab_get_flags(in, 3);
    *found = (abut_body_contact){.a = key_body_a(key),
                                 .b = key_body_b(key),
                                 .contact = {.hit = flags & 1, .buried = flags & 2},
                                 .hitbox_a = key_hitbox_a(key),
                                 .hitbox_b = key_hitbox_b(key),
                                 .sensor = key_has_sensor(key),
                                 .swept = flags & 4};
    abut_contact *contact = &found->contact;
    contact->point_count = get_u8(in);
    found->t = ab_get_f64(in);
    expect(in, contact->point_count <= 2 && found->t >= 0 && found->t <= 1,
           "a contact's point count or time is out of range");
    contact->normal = ab_get_vec(in);
    contact->depth = ab_get_f64(in);
    contact->push = ab_get_vec(in);
    expect(in, vec_largest(contact->normal) <= 2 && vec_largest(contact->push) <= LONGEST_PUSH,
           "a contact's normal or push is out of range");
    contact->points[0] = ab_get_vec(in);
    contact->points[1] = ab_get_vec(in);
    contact->part_a = get_u32(in);
    contact->part_b = get_u32(in);
    return key.rank;
}

// Reads a list's count and makes room for it. Returns 0 on failure.
static uint32_t begin_list(ab_reader *in, const abut_snapshot *snapshot, ab_array *list,
                           size_t stored_size, size_t item_size) {
    uint32_t count = ab_get_count(in, INT32_MAX, stored_size);
    bool fits = expect_memory(in, ab_array_reserve(&snapshot->allocator, list, count, item_size));
    list->count = fits ? count : 0;
    return (uint32_t)list->count;
}

static bool rank_before(const void *a, const void *b) {
    return *(const uint64_t *)a < *(const uint64_t *)b;
}

static void expect_rising(ab_reader *in, uint64_t *least, uint64_t rank) {
    expect(in, rank >= *least, "a contact is repeated or out of order");
    *least = rank + 1;
}

static void get_current(ab_reader *in, abut_snapshot *snapshot) {
    ab_contacts *contacts = &snapshot->contacts;
    size_t count =
        begin_list(in, snapshot, &contacts->all, CONTACT_BYTES, sizeof(abut_body_contact));
    size_t resting =
        begin_list(in, snapshot, &contacts->resting, CONTACT_BYTES, sizeof(ab_rest_links));
    if (!expect(in, resting <= count, "more contacts rest than there are") || count == 0) {
        return;
    }
    uint64_t *ranks = ab_allocate(&snapshot->allocator, count, sizeof *ranks), least = 0;
    if (!expect_memory(in, ranks != NULL)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        ranks[i] = get_contact(in, snapshot, (abut_body_contact *)contacts->all.items + i);
        if (i >= resting) {
            expect_rising(in, &least, ranks[i]);
        }
    }
    // Resting contacts may be in any order, but none may be there twice.
    if (resting > 0 && reader_ok(in)) {
        heap_sort(ranks, count, sizeof *ranks, rank_before);
        least = 0;
        for (size_t i = 0; i < count; i++) {
            expect_rising(in, &least, ranks[i]);
        }
    }
    ab_release(&snapshot->allocator, ranks, count, sizeof *ranks);
}

// BODY_RESTS and `disturbed` only spare a scan, so they are not stored but set wherever they may
// be.
static void index_resting(abut_snapshot *snapshot) {
    ab_contacts *contacts = &snapshot->contacts;
    for (size_t i = 0; i < contacts->resting.count; i++) {
        const abut_body_contact *contact = (const abut_body_contact *)contacts->all.items + i;
        abut_pair slots = {body_slot(contact->a), body_slot(contact->b)};
        snapshot->bodies.flags[slots.a] |= BODY_RESTS;
        snapshot->bodies.flags[slots.b] |= BODY_RESTS;
    }
    contacts->disturbed = true;
}

static void get_links(ab_reader *in, abut_snapshot *snapshot) {
    ab_contacts *contacts = &snapshot->contacts;
    contacts->separated = ab_get_flags(in, 1);
    uint32_t count = begin_list(in, snapshot, &contacts->links, LINK_BYTES, sizeof(ab_kept_link));
    ab_kept_link *links = contacts->links.items;
    uint64_t least = 0;
    for (uint32_t i = 0; i < count; i++) {
        abut_pair slots, hitboxes;
        slots.a = get_u32(in);
        slots.b = get_u32(in);
        hitboxes.a = get_u8(in);
        hitboxes.b = get_u8(in);
        uint8_t idle = get_u8(in);
        double force = ab_get_f64(in);
        if (!expect(in,
                    slots.a < slots.b && slots.b < snapshot->bodies.slot_count &&
                        (hitboxes.a | hitboxes.b) < ABUT_MAX_HITBOXES && force >= 0 &&
                        force <= FLT_MAX && (float)force == force,
                    "a link's bodies, hitboxes or force are out of range")) {
            return;
        }
        links[i] = (ab_kept_link){make_rank(slots, hitboxes), (float)force, idle};
        expect_rising(in, &least, links[i].rank);
    }
}

static void list_keys(ab_reader *in, abut_snapshot *snapshot) {
    ab_contacts *contacts = &snapshot->contacts;
    const abut_body_contact *all = contacts->all.items;
    ab_array *keys = &contacts->keys;
    size_t first = contacts->resting.count, count = contacts->all.count - first;
    if (expect_memory(
            in, ab_array_reserve(&snapshot->allocator, keys, count, sizeof(ab_contact_key)))) {
        for (; keys->count < count; keys->count++) {
            ((ab_contact_key *)keys->items)[keys->count] = key_of(&all[first + keys->count]);
        }
    }
}

static void get_tile(ab_reader *in, abut_tile_contact *contact) {
    uint32_t flags = ab_get_flags(in, 2);
    contact->overlap = flags & 1;
    contact->swept = flags & 2;
    abut_tile_ref *tile = &contact->tile;
    tile->layer = get_u32(in);
    tile->cell = get_cell(in);
    tile->id = get_u32(in);
    tile->category = get_u32(in);
    tile->part = get_u32(in);
    tile->user = get_u64(in);
    expect(in, tile->layer != 0 && tile->id <= ABUT_CELL_ID && (tile->category & contact->category),
           "a tile contact names a tile that cannot be");
}

static void get_tiles(ab_reader *in, const abut_snapshot *snapshot, ab_array *list,
                      bool only_keys) {
    uint32_t count = begin_list(in, snapshot, list, only_keys ? TILE_KEY_BYTES : TILE_BYTES,
                                sizeof(abut_tile_contact));
    uint64_t least = 0;
    for (uint32_t i = 0; i < count; i++) {
        abut_tile_contact *contact = (abut_tile_contact *)list->items + i;
        *contact = (abut_tile_contact){.body = get_u64(in)};
        contact->hitbox = get_u8(in);
        contact->category = get_u32(in);
        check_hitbox(in, snapshot, contact->body, contact->hitbox, !only_keys);
        if (!expect(in, count_bits(contact->category) == 1,
                    "a tile contact has not one category")) {
            return;
        }
        expect_rising(in, &least, tile_key_of(contact).rank);
        if (!only_keys) {
            get_tile(in, contact);
        }
    }
}

void ab_get_contacts(ab_reader *in, abut_snapshot *snapshot) {
    ab_contacts *contacts = &snapshot->contacts;
    get_current(in, snapshot);
    if (reader_ok(in)) {
        index_resting(snapshot);
        list_keys(in, snapshot);
    }
    uint32_t count =
        begin_list(in, snapshot, &contacts->replaced, KEY_BYTES, sizeof(ab_contact_key));
    ab_contact_key *keys = contacts->replaced.items;
    uint64_t least = 0;
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = get_key(in, snapshot, false);
        expect_rising(in, &least, keys[i].rank);
    }
    if (in->version >= 2) {
        get_links(in, snapshot);
    }
    get_tiles(in, snapshot, &contacts->tiles, false);
    get_tiles(in, snapshot, &contacts->last_tiles, true);
}
