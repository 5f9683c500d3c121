// Questions about the paths that users give.
#ifndef CLI_PATHS_H
#define CLI_PATHS_H

#include <stdbool.h>

// Whether both paths lead to one file that exists.
bool cli_is_same_file(const char *a, const char *b);

// The same, but an `input` that goes on inside an archive stands for the archive.
bool cli_comes_from(const char *input, const char *path);

// What follows the last folder.
const char *cli_last_name(const char *path);

// `extension` has its dot. Case does not matter.
bool cli_has_extension(const char *path, const char *extension);

// Whether a word is to be taken for a lump's name: it could be one, and no file is called that.
bool cli_names_lump(const char *word);

#endif
