// Saved games as files: a game, its title, its automap and the WADs that it needs.
#ifndef NODELINE_SAVE_H
#define NODELINE_SAVE_H

#include "nodeline/game.h"

NDL_BEGIN_DECLS

#define NDL_SAVE_FORMAT 2
#define NDL_SAVE_TITLE_SIZE 24 // With its NUL.
#define NDL_MAX_SAVE_SIZE ((size_t)1 << 30)

// Slots are numbered from 0. After the first six come the quick save, the one that is made as a
// level starts, and then the rest.
enum {
    NDL_QUICK_SLOT = 6,
    NDL_SAVE_SLOTS,
    NDL_AUTO_SLOT = NDL_SAVE_SLOTS,
    NDL_ALL_SAVE_SLOTS = 32
};

enum { NDL_SAVE_PICTURE_WIDTH = 160, NDL_SAVE_PICTURE_HEIGHT = 100 };

typedef struct ndl_saved {
    char title[NDL_SAVE_TITLE_SIZE];
    ndl_game *game;
    bool *seen_lines; // One for each linedef of the game's map.
} ndl_saved;

// Atomic, and makes the file's folders. `content` is the game's. The file also gets the date, and a
// picture of what the first player sees.
NDL_NODISCARD ndl_status ndl_save_write(const char *path, const ndl_content *content,
                                        const ndl_saved *saved, ndl_error *err);

// Refuses a save unless the same maps, textures and rules are loaded, under any names, and says
// which WAD differs. Music, sounds, pictures and texts may differ.
NDL_NODISCARD ndl_status ndl_save_read(const char *path, const ndl_content *content,
                                       ndl_listener on_warning, ndl_saved *out, ndl_error *err);

// For what ndl_save_read made. Leaves it empty.
void ndl_saved_free(ndl_saved *saved);

// Reads only the title, which is "?" for a file that is no save. It is empty if there is no file.
void ndl_save_title(const char *path, char title[NDL_SAVE_TITLE_SIZE]);

// What a menu shows of a save.
typedef struct ndl_save_label {
    char title[NDL_SAVE_TITLE_SIZE]; // As from ndl_save_title.
    int64_t date;                    // Seconds since 1970.
    bool has_picture;
    uint8_t picture[NDL_SAVE_PICTURE_HEIGHT][NDL_SAVE_PICTURE_WIDTH]; // Indexed.
} ndl_save_label;

void ndl_save_label_of(const char *path, ndl_save_label *out);

// The folder within `root` for the saves of this content, such as "ROOT/scythe-5f0c21aa". Content
// that plays the same gets the same one, whatever its files are called. Nothing is created.
void ndl_save_folder(const char *root, const ndl_content *content, char *out, size_t size);

NDL_END_DECLS

#endif
