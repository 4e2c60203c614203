"""Markdown as the text that it shows."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from aiascg.document.limits import DEEPEST_NESTING, too_deep
from aiascg.model.patterns import pattern

# Other words in angle brackets, such as <amount>, are blanks to fill.
_TAG = pattern(
    r"<!--[^<]{0,5000}?-->|</?(?:a|b|i|u|p|em|strong|span|div|sup|sub|center|font|mark|ins|h[1-6])\b[^<>]{0,500}>"
)
_BREAK = pattern(r"<br ?/?>")


def without_markup(text: str, name: str) -> str:
    # Lawyers indent clauses, which would make them code, and "[Price]: 100" is no link.
    options = {"html": False, "maxNesting": 2 * DEEPEST_NESTING + 4}
    parser = MarkdownIt("commonmark", options).enable("table").disable(["code", "reference"])
    source = _TAG.sub("", text)
    pieces: list[str] = []
    lists: list[tuple[str, int]] = []  # of each open list: its first number, and how many items it has had
    for token in parser.parse(source):
        if token.level > 2 * DEEPEST_NESTING:  # a list and its item are a level each
            raise too_deep(name)
        match token.type:
            case "ordered_list_open" | "bullet_list_open":
                lists.append(("", 0))
            case "ordered_list_close" | "bullet_list_close":
                lists.pop()
            case "list_item_open":
                first, count = lists[-1][0] or token.info, lists[-1][1]
                lists[-1] = first, count + 1
                number = str(int(first) + count) if token.info and token.info == first else token.info  # 1. 1. 1.
                pieces.append("  " * (len(lists) - 1) + (number + token.markup if number else "•") + " ")
            case "inline":
                pieces.append(_shown(token))
            case "fence":
                pieces.append(token.content + "\n")
            case "hr" if token.markup[0] == "_":
                pieces.append(token.markup + "\n\n")
            case "th_close" | "td_close":
                pieces.append(" | ")
            case "tr_close":
                pieces[-1] = "\n"
            case "paragraph_close" | "heading_close" | "table_close":
                pieces.append("\n\n")
    return re.sub(r"• (?=\(?\w{1,4}[.)] |\d+\.\d)", "", "".join(pieces))  # "- (a) ..." has a label of its own


def _shown(inline: Token) -> str:
    breaks = ("softbreak", "hardbreak")
    return _BREAK.sub("\n", "".join("\n" if child.type in breaks else child.content for child in inline.children or ()))
