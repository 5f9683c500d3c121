#!/usr/bin/env python3
"""Prints src/base/trig_tables.c."""

import math
import struct

# The original's value of pi. With the true one, 35 entries differ.
PI = 3.141592657


def single(value: float) -> float:
    return float(struct.unpack("f", struct.pack("f", value))[0])


def fine_angle(step: int) -> float:
    return single((step + 0.5) * PI * 2 / 8192)


def print_table(declaration: str, values: list[float], per_row: int) -> None:
    print(f"\nconst {declaration}[] = {{")
    for start in range(0, len(values), per_row):
        print("    " + " ".join(f"{int(value)}," for value in values[start:start + per_row]))
    print("};")


def main() -> None:
    print("// Made by scripts/make_trig_tables.py.")
    print('#include "base/fixed.h"\n\n// clang-format off')
    print_table("ndl_fixed ndl_sine_table",
                [65536 * math.sin(fine_angle(i)) for i in range(10240)], 12)
    print_table("ndl_fixed ndl_tangent_table",
                [single(65536 * math.tan(fine_angle(i - 2048))) for i in range(4096)], 8)
    print_table("ndl_angle ndl_arctangent_table",
                [2**32 * single(math.atan(i / 2048) / (PI * 2)) for i in range(2049)], 8)


if __name__ == "__main__":
    main()
