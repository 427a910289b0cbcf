"""`warpbook clean`."""

import shutil
from argparse import Namespace

from warpbook._errors import Status
from warpbook._paths import build_dir, shown

# By name, since WARPBOOK_BUILD_DIR may be a folder that holds other things too.
_BUILT = ("cache", "bench", "book", "book-pages", "book.yml", "drivers", "fuzz", "pycache")


def clean_command(_: Namespace) -> Status:
    for path in (build_dir() / name for name in _BUILT):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    if build_dir().is_dir() and not any(build_dir().iterdir()):
        build_dir().rmdir()
    print(f"Deleted what was built in {shown(build_dir())}. Your own work is untouched.")
    return Status.OK
