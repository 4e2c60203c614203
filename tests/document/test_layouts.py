"""However a text is laid out, it reads the same."""

import random
import re
import textwrap
from pathlib import Path

import pytest

from aiascg.document import read_text
from aiascg.document.characters import columns
from aiascg.extraction import analyse

EXAMPLES = Path(__file__).parents[2] / "examples"
TEXTS = [path.read_text("utf-8") for path in sorted(EXAMPLES.glob("*/contract.txt"))]
SALE = (EXAMPLES / "international-sale/contract.txt").read_text("utf-8")
PURCHASE = next(text for text in TEXTS if "甲方" in text)


def meaning(text):
    analysis = analyse(read_text(text))
    parties = [(party.name, party.aliases) for party in analysis.title_zone.parties]
    return parties, analysis.terms, [question.id for question in analysis.questions]


def justified(text):
    chance = random.Random(0)
    return re.sub(r"(?<=\S) (?=\S)", lambda _: " " * chance.choice((1, 1, 2, 3)), text)


def wrapped(text):
    return "\n".join(textwrap.fill(line, 72, subsequent_indent="     ") for line in text.split("\n"))


def cut_at_a_column(text):
    lines = [""]
    for character in text:
        if character == "\n" or columns(lines[-1] + character) > 76:
            lines.append("")
        lines[-1] += character.strip("\n")
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("text", "layout"),
    [(SALE, justified), (SALE, wrapped), (SALE, lambda text: justified(wrapped(text))), (PURCHASE, cut_at_a_column)],
    ids=["justified", "wrapped", "both", "chinese"],
)
def test_a_layout_changes_no_term(text, layout):
    assert layout(text) != text
    assert meaning(layout(text)) == meaning(text)


@pytest.mark.parametrize("ban", ["shall  not", "shall\tnot", "shall\xa0not", "shall      not", "SHALL      NOT"])
def test_no_gap_turns_a_ban_into_a_duty(ban):
    (norm,) = analyse(read_text(f"1. The Seller {ban} sell the goods.")).norms
    assert norm.modality == "prohibition"


def test_columns_and_blanks_keep_their_spaces():
    for text in ("Alder Mills Ltd        Birch Foods B.V.", "乙方应于    年  月  日前交货。"):
        assert read_text(text).text == text


def test_a_footer_that_cuts_through_sentences_is_left_out_and_quoted():
    page = "The Seller shall keep the goods dry. " * 30 + "The Buyer shall"
    footer = "Source: Alder Mills Ltd, annual report"
    document = read_text(f"1. {page}" + f"\n\n{footer}\n\npay the price. {page}" * 2 + " sign.")
    assert document.text.count("The Buyer shall pay the price.") == 2
    assert footer not in document.text
    assert footer in document.notes[0].en


def test_a_repeated_line_between_sentences_stays():
    page = "The Seller shall keep the goods dry. " * 30
    assert read_text(f"{page}\n\nIntentionally omitted\n\n" * 3).text.count("Intentionally omitted") == 3
