// Connects the C library to JavaScript: its callbacks, and the few calls that would need an
// operating system.
#include "host.h"

#include <time.h>

#define FROM_HOST(name) __attribute__((import_module("host"), import_name(name)))

FROM_HOST("now") double host_now_ms(void);
FROM_HOST("grown") void host_memory_grown(void);
FROM_HOST("visit") bool host_visit(const void *item);

static bool accept(void *context, const abut_found *found) {
    (void)context;
    return host_visit(found);
}

static bool visit_piece(void *context, const abut_map_piece *piece) {
    (void)context;
    return host_visit(piece);
}

static void visit_face(void *context, const abut_face *face) {
    (void)context;
    host_visit(face);
}

uintptr_t abut_js_accept_callback(void) { return (uintptr_t)accept; }

uintptr_t abut_js_piece_callback(void) { return (uintptr_t)visit_piece; }

uintptr_t abut_js_face_callback(void) { return (uintptr_t)visit_face; }

void abut_js_contact_users(const abut_world *world, double *of_a, double *of_b) {
    size_t count = 0;
    const abut_body_contact *contacts = abut_world_contacts(world, &count);
    for (size_t i = 0; i < count; i++) {
        of_a[i] = (double)abut_world_user(world, contacts[i].a);
        of_b[i] = (double)abut_world_user(world, contacts[i].b);
    }
}

// Replaces libc's timespec_get(), which needs WASI. The clock is read only for abut_stats.
int timespec_get(struct timespec *now, int base) {
    double ms = host_now_ms();
    now->tv_sec = (time_t)(ms / 1e3);
    now->tv_nsec = (long)((ms - (double)now->tv_sec * 1e3) * 1e6);
    return base;
}

// The linker sends calls of sbrk() here. Growing the memory detaches JavaScript's views of it, so
// JavaScript is told at once.
void *__real_sbrk(intptr_t increment);
void *__wrap_sbrk(intptr_t increment) {
    void *start = __real_sbrk(increment);
    host_memory_grown();
    return start;
}

// snprintf() pulls in these WASI imports but never calls them, so they are stubs that trap.
#define NEVER_CALLED(name, ...)                                                                    \
    int32_t __imported_wasi_snapshot_preview1_##name(__VA_ARGS__) { __builtin_trap(); }
#pragma clang diagnostic ignored "-Wunused-parameter"
NEVER_CALLED(fd_close, int32_t file)
NEVER_CALLED(fd_seek, int32_t file, int64_t offset, int32_t whence, int32_t position)
NEVER_CALLED(fd_write, int32_t file, int32_t parts, int32_t count, int32_t written)
