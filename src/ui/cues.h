// What the menus and the session make a sound for. Each game has its own sounds for these.
#ifndef NDL_UI_CUES_H
#define NDL_UI_CUES_H

typedef enum ndl_cue {
    NDL_CUE_NONE,
    NDL_CUE_OPEN,
    NDL_CUE_BACK,
    NDL_CUE_CLOSE,
    NDL_CUE_MOVE,
    NDL_CUE_CHOOSE,
    NDL_CUE_ADJUST,
    NDL_CUE_REFUSE,
    NDL_CUE_SECRET,
    NDL_CUE_CHAT,
    NDL_CUE_COUNT,
} ndl_cue;

#endif
