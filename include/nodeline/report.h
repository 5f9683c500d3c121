// A check as one HTML page that needs no other file and no network.
#ifndef NODELINE_REPORT_H
#define NODELINE_REPORT_H

#include "nodeline/check.h"

NDL_BEGIN_DECLS

typedef struct ndl_report_options {
    // As the user typed them, for the title and the ready `nodeline render` commands.
    const char *const *files;
    size_t file_count;
    const char *iwad; // May be NULL.
    uint32_t threads; // 0: one for each core. The page is the same on any number.
    ndl_progress progress;
} ndl_report_options;

// The page has pictures of the worst views, made from the game's art, if the check had an IWAD.
NDL_NODISCARD ndl_status ndl_report_encode(const ndl_check *check,
                                           const ndl_report_options *options, ndl_buffer *out,
                                           ndl_error *err);

// Saving is atomic.
NDL_NODISCARD ndl_status ndl_report_save(const char *path, const ndl_check *check,
                                         const ndl_report_options *options, ndl_error *err);

NDL_END_DECLS

#endif
