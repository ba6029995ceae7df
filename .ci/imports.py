"""Fails if two source files of a crate import each other, directly or through others.

An import is followed through re-exports to the file that defines the name.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]
USE = re.compile(r"^\s*(pub(?:\([a-z ]+\))? )?use ([^;]+);", re.MULTILINE)
PATH = re.compile(r"\b(?:crate|super)(?:::\w+)+")


def paths(tree: str) -> Iterator[Module]:
    """Each path of a `use` tree such as `a::{b, c::{d, e}}`."""
    stems: list[Module] = [()]
    current: Module = ()
    for token in re.findall(r"\w+|[{},]", re.sub(r" as \w+", "", tree) + ","):
        if token == "{":
            stems.append(stems[-1] + current)
        elif token in ",}" and current:
            yield stems[-1] + current
        if token == "}":
            stems.pop()
        current = () if token in "{}," else (*current, token)


class Crate:
    """The modules under a `src` folder, and what each imports."""

    def __init__(self, source: Path) -> None:
        self.files: dict[Module, Path] = {}
        self.imports: dict[Module, list[Module]] = {}
        self.macros: dict[str, Module] = {}
        for file in sorted(source.rglob("*.rs")):
            parts = file.relative_to(source).with_suffix("").parts
            module = parts[:-1] if parts[-1] in ("mod", "lib", "main") else parts
            code = re.sub(r"//.*", "", file.read_text(encoding="utf-8").split("#[cfg(test)]")[0])
            self.files[module] = file
            self.macros |= dict.fromkeys(re.findall(r"#\[macro_export\]\s*macro_rules! (\w+)", code), module)
            self.imports[module] = [path for _, tree in USE.findall(code) for path in paths(tree)]
            self.imports[module] += [tuple(path.split("::")) for path in PATH.findall(USE.sub("", code))]

    def definer(self, module: Module, path: Module) -> Module | None:
        """The module that defines what `path` names in `module`; None if it is another crate's."""
        if path[0] not in ("crate", "super", "self") and (*module, path[0]) not in self.files:
            return None
        # An exported macro is named at the root, wherever it is written.
        if path[-1] in self.macros:
            return self.macros[path[-1]]
        for index, part in enumerate(path):
            if part in ("crate", "super", "self"):
                module = {"crate": (), "super": module[:-1], "self": module}[part]
            elif (*module, part) in self.files and (index + 1 < len(path) or not self.imported(module, part)):
                module = (*module, part)
            else:
                origin = self.imported(module, part)
                return self.definer(module, origin) if origin else module
        return module

    def imported(self, module: Module, name: str) -> Module | None:
        """The path by which `module` imports `name`, if it does."""
        return next((path for path in self.imports[module] if path[-1] == name and len(path) > 1), None)

    def cycles(self) -> Iterator[list[Path]]:
        """Circles of imports, each broken before the next is looked for."""
        graph = {
            module: {found for path in imports if (found := self.definer(module, path)) not in (None, module)}
            for module, imports in self.imports.items()
        }
        while True:
            try:
                TopologicalSorter(graph).prepare()
            except CycleError as error:
                graph[error.args[1][1]].remove(error.args[1][0])
                yield [self.files[module] for module in error.args[1]]
            else:
                return


if __name__ == "__main__":
    found = [cycle for source in sys.argv[1:] for cycle in Crate(Path(source)).cycles()]
    for cycle in found:
        print(" <- ".join(map(str, cycle)))
    sys.exit(bool(found))
