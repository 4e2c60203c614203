"""What is wrong with a text of readings, and where."""

from aiascg.model.errors import InputError
from aiascg.model.plain import Plain
from aiascg.model.text import LANGUAGES, Lang, Text

_PROBLEMS_IN_MESSAGE = 10


class Problem(Plain, frozen=True):
    """`line` and `column` count from 1, in code points. `expected` and `nearest` are in the line's language."""

    line: int
    column: int
    code: str
    message: Text
    expected: tuple[str, ...] = ()
    nearest: str | None = None

    def describe(self, lang: Lang) -> str:
        if lang == "zh":
            return f"第{self.line}行第{self.column}列：{self.message.zh}"
        return f"Line {self.line}, column {self.column}: {self.message.en}"


class ReadingError(InputError):
    """A text that cannot be read, with the first problem of each bad line."""

    def __init__(self, *problems: Problem) -> None:
        lines = {lang: [problem.describe(lang) for problem in problems[:_PROBLEMS_IN_MESSAGE]] for lang in LANGUAGES}
        if (more := len(problems) - _PROBLEMS_IN_MESSAGE) > 0:
            lines["en"].append(f"There are {more} more.")
            lines["zh"].append(f"另有{more}处。")
        super().__init__(problems[0].code, "\n".join(lines["en"]), "\n".join(lines["zh"]))
        self.args = self.problems = problems
