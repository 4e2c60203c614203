"""How much a file may hold. Each limit is several times what a contract of 500 pages needs."""

from aiascg.model.errors import InputError

MEGABYTE = 1_000_000
LARGEST_FILE = 100 * MEGABYTE
LARGEST_UNPACKED = 50 * MEGABYTE
LONGEST_TEXT = 5_000_000
MOST_LABELS = 50_000
MOST_PAGES = 2_000
DEEPEST_NESTING = 50


def too_large(name: str, en: str, zh: str) -> InputError:
    return InputError(
        "too_large",
        f"{name} is over the limit of {en}. Give the contract without its pictures and bulky attachments.",
        f"{name}超过{zh}的上限。请去除图片和大型附件后再提供。",
    )


def check_length(name: str, characters: int) -> None:
    if characters > LONGEST_TEXT:
        raise too_large(name, f"{LONGEST_TEXT:,} characters", f"{LONGEST_TEXT:,}个字符")


def too_deep(name: str) -> InputError:
    return InputError(
        "too_deep",
        f"{name} nests its lists or tables more than {DEEPEST_NESTING} deep. Copy its text into a new document.",
        f"{name}的列表或表格嵌套超过{DEEPEST_NESTING}层。请将文字复制到新文档中。",
    )


def damaged(name: str, kind: str) -> InputError:
    return InputError(
        "damaged",
        f"{name} is damaged, or is not a {kind} file. Open it and save it again, or get a new copy.",
        f"{name}已损坏，或不是{kind}文件。请打开后重新保存，或重新获取。",
    )


def protected(name: str) -> InputError:
    return InputError(
        "password",
        f"{name} is protected by a password. Open it and save a copy without one.",
        f"{name}受密码保护。请打开后另存一份无密码的副本。",
    )
