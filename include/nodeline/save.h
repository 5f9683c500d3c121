// Saved games as files: a game, its title, its automap and the WADs that it needs.
#ifndef NODELINE_SAVE_H
#define NODELINE_SAVE_H

#include "nodeline/game.h"

NDL_BEGIN_DECLS

#define NDL_SAVE_FORMAT 1
#define NDL_SAVE_TITLE_SIZE 24 // With its NUL.
#define NDL_MAX_SAVE_SIZE ((size_t)1 << 30)

// Slots are numbered from 0. The quick save has the last to itself.
enum { NDL_QUICK_SLOT = 6, NDL_SAVE_SLOTS };

typedef struct ndl_saved {
    char title[NDL_SAVE_TITLE_SIZE];
    ndl_game *game;
    bool *seen_lines; // One for each linedef of the game's map.
} ndl_saved;

// Atomic, and makes the file's folders. `content` is the game's.
NDL_NODISCARD ndl_status ndl_save_write(const char *path, const ndl_content *content,
                                        const ndl_saved *saved, ndl_error *err);

// Refuses a save unless the same WADs are loaded in the same order, under any names, and says which
// one differs.
NDL_NODISCARD ndl_status ndl_save_read(const char *path, const ndl_content *content,
                                       ndl_listener on_warning, ndl_saved *out, ndl_error *err);

// For what ndl_save_read made. Leaves it empty.
void ndl_saved_free(ndl_saved *saved);

// Reads only the title, which is "?" for a file that is no save. It is empty if there is no file.
void ndl_save_title(const char *path, char title[NDL_SAVE_TITLE_SIZE]);

NDL_END_DECLS

#endif
