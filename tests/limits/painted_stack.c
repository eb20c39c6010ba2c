// Paints a static buffer and gives it to a POSIX thread as its stack. Builds without POSIX threads,
// or with a sanitizer, just make the call.
#include "limits/painted_stack.h"

#include "support/check.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) ||                         \
    __has_feature(memory_sanitizer) || __has_feature(undefined_behavior_sanitizer)
#define SANITIZED
#endif
#endif

#if defined(WITH_OWN_STACKS) && !defined(SANITIZED)

#include <pthread.h>
#include <string.h>

enum { STACK_BYTES = 512 * 1024, LARGEST_PAGE = 64 * 1024, PAINT = 0xA5 };

typedef struct painted_call {
    void (*call)(void *context);
    void *context;
    uintptr_t top; // Where the call's stack begins. The C library's thread data lies above.
} painted_call;

static void *enter(void *context) {
    painted_call *self = context;
    self->top = (uintptr_t)__builtin_frame_address(0);
    self->call(self->context);
    return NULL;
}

const char *why_stack_is_unknown(void) { return NULL; }

size_t stack_used_by(void (*call)(void *context), void *context) {
    static unsigned char memory[STACK_BYTES + LARGEST_PAGE];
    unsigned char *stack = memory + LARGEST_PAGE - (uintptr_t)memory % LARGEST_PAGE;
    memset(stack, PAINT, STACK_BYTES);
    painted_call painted = {call, context, 0};
    pthread_attr_t attributes;
    pthread_t thread;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, STACK_BYTES), 0);
    assert_int_equal(pthread_create(&thread, &attributes, enter, &painted), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
    const unsigned char *deepest = stack;
    while (*deepest == PAINT) {
        deepest++;
    }
    return painted.top - (uintptr_t)deepest;
}

#else

const char *why_stack_is_unknown(void) {
#ifdef SANITIZED
    return "a sanitizer enlarges every frame";
#else
    return "a thread cannot be given its own stack here";
#endif
}

size_t stack_used_by(void (*call)(void *context), void *context) {
    call(context);
    return 0;
}

#endif
