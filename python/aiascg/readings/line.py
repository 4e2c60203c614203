"""One typed line as tokens: names, quotations, words, runs of digits, and single characters."""

import re
from bisect import bisect_left

from aiascg.model.text import Text
from aiascg.readings.lexicon import plain
from aiascg.readings.problems import Problem, ReadingError

NAME = "[]"
QUOTATION = '""'
END = ""

_TOKEN = re.compile(
    r"""(?P<name>\[(?:[^][\\]|\\.)*+\])|(?P<quotation>"(?:[^"\\]|\\.)*+")|(?P<comment>\#|//)|[A-Za-z]+|[0-9]+|\\?\S"""
)
_KEYS = {"name": NAME, "quotation": QUOTATION}


class Line:
    """`keys` are what keywords are compared with. The last is `END`, which starts where a comment would."""

    def __init__(self, text: str, number: int = 0) -> None:
        self.text = text
        self.number = number
        self.plain = plain(text)
        self.keys: list[str] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.has_comment = False
        for token in _TOKEN.finditer(self.plain):
            if token.lastgroup == "comment":
                self.has_comment = True
                break
            self.keys.append(_KEYS[token.lastgroup] if token.lastgroup else token[0].lower().replace("、", ","))
            self.starts.append(token.start())
            self.ends.append(token.end())
        self.last = len(self.keys)
        self.keys.append(END)
        self.starts.append(self.ends[-1] if self.ends else 0)
        self.ends.append(self.starts[-1])

    def inside(self, position: int) -> str:
        """What was typed between a token's brackets or quotes."""
        return self.text[self.starts[position] + 1 : self.ends[position] - 1]

    def after(self, offset: int) -> int | None:
        """The position that follows the token which ends at `offset`, if one does."""
        position = bisect_left(self.ends, offset)
        return position + 1 if position < self.last and self.ends[position] == offset else None

    def error(self, position: int, code: str, en: str, zh: str) -> ReadingError:
        return ReadingError(Problem(self.number, self.starts[position] + 1, code, Text(en, zh)))
