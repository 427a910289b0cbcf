"""A hook for the build backend, which puts the workbook in the wheel, for `warpbook init`."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class WorkbookHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, _version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from warpbook._course.layout import workbook_files

        for name in workbook_files():
            if not name.startswith(("warpbook/", ".")):
                build_data["force_include"][name] = f"warpbook/_workbook/{name}"
