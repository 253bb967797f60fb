"""A build hook. mypyc compiles in place, and what it leaves would hide later edits."""

from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class TidyUp(BuildHookInterface):
    def finalize(self, version, build_data, artifact_path):
        for path in Path(self.root, "src").rglob("*"):
            if path.suffix in (".so", ".pyd"):
                path.unlink()
