"""Segmented corpora: one sentence a line with spaces between words, or CoNLL-U."""

import re

from aiascg.model.errors import InputError

Sentence = list[str]

_CONLLU_ROW = re.compile(r"^1(-\d+)?\t([^\t\n]*\t){8}", re.MULTILINE)


def parse_corpus(text: str, name: str = "corpus") -> list[Sentence]:
    """Each sentence as its words. `name` is for messages."""
    sentences = _conllu(text, name) if _CONLLU_ROW.search(text) else [line.split() for line in text.splitlines()]
    sentences = [words for words in sentences if words]
    if not sentences:
        raise InputError(
            "empty_corpus",
            f"{name} holds no sentences. Give one sentence a line with spaces between its words, or CoNLL-U.",
            f"{name} 中没有句子。请每行写一句、词间用空格分隔，或使用 CoNLL-U 格式。",
        )
    return sentences


def _conllu(text: str, name: str) -> list[Sentence]:
    sentences: list[Sentence] = [[]]
    covered = 0
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            sentences.append([])
            covered = 0
        elif not line.startswith("#"):
            columns = line.split("\t")
            row = re.fullmatch(r"(\d{1,9})(?:([-.])(\d{1,9}))?", columns[0])
            if len(columns) != 10 or not row:
                raise InputError(
                    "bad_conllu",
                    f"{name}, line {number}: a CoNLL-U row has ten columns between tabs, and the first is a number.",
                    f"{name} 第 {number} 行：CoNLL-U 的每行应有十列，以制表符分隔，且第一列为编号。",
                )
            # A range is the token as written: its parts, like empty nodes, need not be in the text.
            if row[2] != "." and int(row[1]) > covered:
                sentences[-1] += columns[1].split()
                covered = int(row[3] or 0)
    return sentences
