import numpy as np
import pytest

from aiascg.model.errors import InputError
from aiascg.segmentation.corpus import parse_corpus
from aiascg.segmentation.ngram.lexicon import parse_word_list
from aiascg.segmentation.ngram.table import Table
from aiascg.segmentation.scoring import Score, evaluate


def row(number, form):
    return "\t".join([number, form, *"_" * 8]) + "\n"


def test_any_white_space_parts_words_and_blank_lines_are_skipped():
    assert parse_corpus("甲方  付款\u3000。\r\n\r\n# 1\t号") == [["甲方", "付款", "。"], ["#", "1", "号"]]


def test_conllu_gives_the_tokens_as_written():
    first = row("1-2", "du") + row("1", "de") + row("2", "le") + row("2.1", "_") + row("3", "#")
    assert parse_corpus(f"# text = du#\n{first}\n{row('1', '货物')}") == [["du", "#"], ["货物"]]


def test_a_broken_conllu_row_is_named():
    with pytest.raises(InputError, match=r"gold\.conllu, line 2"):
        parse_corpus(row("1", "货物") + "2 到达\n", "gold.conllu")


def test_an_empty_corpus_is_refused():
    with pytest.raises(InputError, match="no sentences"):
        parse_corpus(" \n")


def test_a_word_list_may_have_counts_and_tags():
    assert parse_word_list("定金 100 n\n\n押金 n\n订金\n") == {"定金": ("4", "n"), "押金": ("", "n"), "订金": ("", "")}


class Fixed:
    def boundaries(self, text):
        assert text == "甲方应付货款\n乙方\n"
        return np.array(
            [place == 0 for word in ["甲方", "应付", "货款", "\n", "乙", "方", "\n"] for place in range(len(word))]
        )


def test_a_word_is_right_only_with_both_ends_and_no_cut_inside():
    gold = [["甲方", "应", "付", "货款"], ["乙方"]]
    assert evaluate(Fixed(), gold) == Score(5, 40, 40, 40)
    assert evaluate(Fixed(), gold, {"甲方", "应", "付"}) == Score(5, 40, 40, 40, unseen_rate=40, unseen_recall=50)


def test_the_table_finds_every_key_and_hardly_anything_else():
    keys = np.unique(np.random.default_rng(0).integers(1, 1 << 48, 60_000))
    known, unknown = keys[::2], keys[1::2]
    rows = np.arange(len(known)) % 1000
    table = Table.build(known, rows)
    assert (table.rows(known) == rows).all()
    assert (table.rows(unknown) < 1000).sum() <= 1
