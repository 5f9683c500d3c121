// What the program asks of the JavaScript that runs it. host.js passes each call on.
#ifndef WEB_HOST_H
#define WEB_HOST_H

#include "nodeline/base.h"

// False where there is no page, as in Node.js.
bool web_has_window(void);

// In the screen's pixels.
int web_window_width(void);
int web_window_height(void);

void web_set_title(const char *title);
void web_grab_pointer(bool grab);
void web_set_fullscreen(bool is_on);
bool web_is_closed(void);

// The members of an ndl_input. The pointer's place is in the window's pixels.
typedef struct web_event {
    int32_t kind, which, character, x, y;
} web_event;

bool web_next_event(web_event *event);

// Red, green, blue and opacity for each pixel, to be stretched to the area in the window's middle.
void web_show_frame(const uint32_t *pixels, uint32_t width, uint32_t height, int area_width,
                    int area_height);

// The program is suspended meanwhile, so these must not be reached through a function pointer, but
// for that of the command. See ASYNCIFY in cmake/parts/web.cmake.
void web_await_frame(void);
void web_await_seconds(double seconds);

// Has the browser decode a file of recorded music, at NDL_AUDIO_RATE. There is one at a time.
void web_decode_recording(const uint8_t *data, size_t size);

// In frames. 0 until it is decoded.
uint32_t web_recording_length(void);

void web_read_recording(uint32_t first, float *frames, size_t count);

// ---- What the host calls, while the program is suspended ----

enum { WEB_SOUND_FRAMES = 512 };

// The next WEB_SOUND_FRAMES frames, or NULL if there is no sound.
const int16_t *web_next_sound(void);

#endif
