// The path by which one file refers to another.
#ifndef CLI_TRACE_RELATIVE_PATH_H
#define CLI_TRACE_RELATIVE_PATH_H

// Returns the path of `target` from the folder of the file `from`, or null. Both folders must
// exist. The caller frees the result.
char *relative_path(const char *target, const char *from);

#endif
