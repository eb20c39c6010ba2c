// Writes a file atomically: whole or not at all.
#ifndef CLI_OUTPUT_FILE_H
#define CLI_OUTPUT_FILE_H

#include <stdbool.h>
#include <stddef.h>

// Whether `path` can be written. Call this before long work. It leaves no file behind.
bool output_file_check(const char *path);

// Whether `path` is a file other than `input`, even under another name or through a link.
bool output_file_spares(const char *path, const char *input);

// Replaces the file at `path`. On failure, the old file stays as it was.
bool output_file_write(const char *path, const void *bytes, size_t size);

#endif
