// Writes a file whole or not at all.
#ifndef CLI_OUTPUT_FILE_H
#define CLI_OUTPUT_FILE_H

#include <stdbool.h>
#include <stddef.h>

// Whether `path` can be written. Ask before long work. It leaves nothing behind.
bool output_file_check(const char *path);

// Replaces `path` in one step. On failure, what was there stays.
bool output_file_write(const char *path, const void *bytes, size_t size);

#endif
