// The numbers of nodeline/input.h and nodeline/settings.h.

export const PRESS = 0, REPEAT = 1, RELEASE = 2, TEXT = 3, MOUSE = 4, MOVE_STICK = 5, TURN_STICK = 6, FOCUS_LOST = 7, POINTER = 8;
export const MOUSE_LEFT = 256, WHEEL_UP = 261, WHEEL_DOWN = 262;
export const FULL_STICK = 32767;

/** @type {(first: number, names: string[]) => [string, number][]} */
const run = (first, names) => names.map((name, i) => [name, first + i]);

/** By a KeyboardEvent's `code`, which like USB's numbers names a place on the keyboard. Those of a controller follow. */
export const KEYCODES = new Map([
  ...run(4, [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter) => `Key${letter}`)),
  ...run(30, [..."1234567890"].map((digit) => `Digit${digit}`)),
  ...run(40, ["Enter", "Escape", "Backspace", "Tab", "Space", "Minus", "Equal", "BracketLeft", "BracketRight", "Backslash"]),
  ...run(51, ["Semicolon", "Quote", "Backquote", "Comma", "Period", "Slash", "CapsLock"]),
  ...run(58, Array.from({ length: 12 }, (_, i) => `F${i + 1}`)),
  ...run(70, ["PrintScreen", "ScrollLock", "Pause", "Insert", "Home", "PageUp", "Delete", "End", "PageDown"]),
  ...run(79, ["ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp", "NumLock"]),
  ...run(84, ["Divide", "Multiply", "Subtract", "Add", "Enter", ..."1234567890", "Decimal"].map((name) => `Numpad${name}`)),
  ...run(224, ["ControlLeft", "ShiftLeft", "AltLeft", "MetaLeft", "ControlRight", "ShiftRight", "AltRight", "MetaRight"]),
  ...run(263, ["A", "B", "X", "Y", "Back", "Guide", "Start", "L3", "R3", "LB", "RB", "Up", "Down", "Left", "Right", "LT", "RT"].map((name) => `Pad${name}`)),
]);

/** In the order of the standard mapping of a Gamepad. */
export const PAD_BUTTONS = ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "L3", "R3", "Up", "Down", "Left", "Right"].map((name) => `Pad${name}`);

/**
 * @param {string} code
 * @param {boolean} isDown
 * @returns {Input}
 */
export function keyInput(code, isDown) {
  return [isDown ? PRESS : RELEASE, KEYCODES.get(code) ?? 0, 0, 0, 0];
}
