// Measures how much stack a call uses, by stack painting: the call runs on a thread whose stack was
// first filled with a pattern, and the part that is overwritten is what it used.
#ifndef TESTS_LIMITS_PAINTED_STACK_H
#define TESTS_LIMITS_PAINTED_STACK_H

#include <stddef.h>

// Says why this build cannot measure the stack, or returns null if it can.
const char *why_stack_is_unknown(void);

// Makes the call, and returns how many bytes of stack it used, or 0 if that cannot be measured. The
// call runs on another thread, so it must not use cmocka's assertions.
size_t stack_used_by(void (*call)(void *context), void *context);

#endif
