// Text files as people's editors save them.
#ifndef NDL_PLATFORM_TYPED_TEXT_H
#define NDL_PLATFORM_TYPED_TEXT_H

#include "nodeline/base.h"

// Copies the text without its byte order mark, with UTF-16 turned into UTF-8 and each line ending
// into a line feed. A NUL, which `size` leaves out, follows it.
NDL_NODISCARD ndl_status ndl_tidy_text(ndl_bytes text, ndl_buffer *out, ndl_error *err);

#endif
