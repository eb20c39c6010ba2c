// Measures a call's stack: it runs on a thread whose stack was filled with a pattern beforehand.
#ifndef TESTS_LIMITS_PAINTED_STACK_H
#define TESTS_LIMITS_PAINTED_STACK_H

#include <stddef.h>

// Null if this build can measure.
const char *why_stack_is_unknown(void);

// Makes the call, which may not assert, and returns the bytes that it used, or 0 if unknown.
size_t stack_used_by(void (*call)(void *context), void *context);

#endif
