"""Files that a caller names."""

from pathlib import Path

from aiascg.model.errors import InputError


def read_at_most(path: str | Path, most: int) -> bytes:
    try:
        check_size(path, Path(path).stat().st_size, most)
        with Path(path).open("rb") as file:
            data = file.read(most + 1)  # a pipe has no size
    except OSError as error:
        raise InputError(
            "unreadable-file",
            f"{path} cannot be read ({error.strerror}). Check the path.",
            f"无法读取 {path}（{error.strerror}）。请检查路径。",
        ) from None
    check_size(path, len(data), most)
    return data


def check_size(name: str | Path, size: int, most: int) -> None:
    if size > most:
        limit = f"{most // 2**20:,} MB"
        raise InputError("file-too-large", f"{name} is over the limit of {limit}.", f"{name} 超过 {limit} 的上限。")
