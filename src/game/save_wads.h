// Which of the loaded WADs a saved game depends on.
#ifndef NDL_GAME_SAVE_WADS_H
#define NDL_GAME_SAVE_WADS_H

#include "base/reader.h"
#include "base/writer.h"
#include "nodeline/game.h"

void ndl_write_save_wads(ndl_writer *w, const ndl_content *content);

// Reads the list from a save of that format, and fails unless the content has the same. If the list
// is cut short, it only leaves the reader overrun.
NDL_NODISCARD ndl_status ndl_compare_save_wads(ndl_reader *r, uint32_t format,
                                               const ndl_content *content, ndl_error *err);

#endif
