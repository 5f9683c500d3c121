"""What the public headers declare: signatures, constants and the members of structs."""

import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]

# These count things that are added to, or number a format, so only their names are recorded.
GROWING = {
    "NDL_ACTION_COUNT", "NDL_CONTROL_COUNT", "NDL_LOCKSTEP_PROTOCOL", "NDL_OVERRUN_COUNT",
    "NDL_SAVE_FORMAT", "NDL_SOUND_COUNT", "NDL_TARGET_COUNT", "NDL_THING_TYPE_COUNT",
}

# Those counts are these arrays' lengths.
GROWING_ARRAYS = {"ndl_settings.bindings"}

PRINTER = r"""
#include <stdio.h>
static void text(const char *name, const char *value) {
    printf("%s = \"", name);
    for (; *value; value++) printf(*value < ' ' ? "\\%o" : "%c", *value);
    puts("\"");
}
static void number(const char *name, long double value) { printf("%s = %.20Lg\n", name, value); }
#define SHOW(name) _Generic((name), char *: text, default: number)(#name, name);
"""


class Headers:
    def __init__(self, include: Path) -> None:
        self.flags = ["-std=c17", f"-I{include}", "-x", "c", "-"]
        paths = sorted(include.glob("nodeline/*.h"))
        self.source = "".join(f'#include "nodeline/{path.name}"\n' for path in paths)
        self.tree: list[Node] = json.loads(
            self.clang("-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]
        self.macros = dict(re.findall(r"^#define ((?:NDL|ndl)_\w+(?:\(.*?\))?) ?(.*)$",
                                      self.clang("-E", "-dM"), re.MULTILINE))

    def clang(self, *arguments: str, more: str = "") -> str:
        return subprocess.run(["clang", *arguments, *self.flags], input=self.source + more,
                              stdout=subprocess.PIPE, text=True, check=True).stdout

    def with_new_names(self, line: str) -> str:
        """A line of an older record, with the types that compat.h renames under their new names."""
        return re.sub(r"\bndl_\w+", lambda name: self.macros.get(name[0], name[0]), line)

    def declarations(self, kind: str) -> Iterator[Node]:
        return (node for node in self.tree
                if node["kind"] == kind and node.get("name", "").startswith("ndl_"))

    def signatures(self) -> Iterator[str]:
        for kind in ("FunctionDecl", "TypedefDecl", "VarDecl"):
            for node in self.declarations(kind):
                yield f"{node['name']}: {type_of(node)}"

    def struct_members(self) -> Iterator[str]:
        """Each with its place, since programs may initialise a struct by position."""
        for record in self.declarations("RecordDecl"):
            yield from members_of(record, record["name"])

    def constants(self) -> Iterator[str]:
        names = {member["name"] for node in self.tree if node["kind"] == "EnumDecl"
                 for member in node["inner"] if member.get("name", "").startswith("NDL_")}
        for name, text in self.macros.items():
            if "(" in name or not text or name.startswith("ndl_") or "__attribute__" in text:
                yield name.partition("(")[0]
            else:
                names.add(name)
        yield from names & GROWING
        shown = "".join(f"SHOW({name})" for name in names - GROWING)
        with tempfile.TemporaryDirectory() as folder:
            self.clang("-o", f"{folder}/show", more=f"{PRINTER}int main(void) {{{shown}}}")
            yield from subprocess.run([f"{folder}/show"], capture_output=True, text=True,
                                      check=True).stdout.splitlines()


def type_of(node: Node) -> str:
    # Clang names a type that has no name by the place where it stands.
    return re.sub(r" ?\((unnamed|anonymous).*?\)", "", node["type"]["qualType"])


def members_of(record: Node, prefix: str) -> Iterator[str]:
    place, inner = 0, record
    for node in record.get("inner", []):
        if node["kind"] == "RecordDecl":
            inner = node
        elif node["kind"] == "FieldDecl":
            # The members of an anonymous union share its place: they are one member's names.
            for field in [node] if "name" in node else inner["inner"]:
                name, kind = f"{prefix}.{field['name']}", type_of(field)
                if name in GROWING_ARRAYS:
                    kind = re.sub(r"\[\d+\]", "[]", kind, count=1)
                yield f"{name}: {place}, {kind}"
            if "name" in node and "(unnamed" in node["type"]["qualType"]:
                yield from members_of(inner, f"{prefix}.{node['name']}")
            place += 1
