"""Writing a file so that a crash leaves the old one or the whole new one."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory


def write_durably(path: Path, data: bytes, *, replace: bool = True) -> None:
    """Only its owner may read the file. Without `replace`, an existing file raises FileExistsError."""
    path.parent.stat()  # so that an error names the missing folder, and not a temporary one in it
    with TemporaryDirectory(dir=path.parent, prefix=".writing-") as folder:
        temporary = Path(folder, "file")
        temporary.touch(mode=0o600)
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        (os.replace if replace else os.link)(temporary, path)
    if os.name == "posix":
        descriptor = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
