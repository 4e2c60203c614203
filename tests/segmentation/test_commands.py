import json

import pytest

from tests.support.segmentation import write_corpus
from tests.support.workspaces import run


def test_each_line_of_standard_input_is_printed_as_words():
    result = run("segment", input="买方支付货款。\n\n  第1条\tFOB上海")
    assert (result.exit_code, result.stdout) == (0, "买方 支付 货款 。\n\n  第1 条\tFOB 上海\n")


def test_nothing_in_gives_nothing_out():
    result = run("segment", input="")
    assert (result.exit_code, result.stdout) == (0, "")


def test_no_silent_guess_or_loss_through_the_command():
    text = "\ufa19社e\u0301\u200b😀𠀀１２\u202e\n" * 9000
    assert run("segment", "--lang", "ja", input=text).stdout.replace(" ", "") == text


@pytest.mark.parametrize(
    ("lang", "encoding", "words"),
    [
        ("zh", "utf-8-sig", "买方 应当 支付 货款 。"),
        ("zh", "utf-16", "买方 应当 支付 货款 。"),
        ("zh", "gb18030", "买方 应当 支付 货款 。"),
        ("zh", "big5", "買方 應當 支付 貨款 。"),
        ("ja", "euc_jp", "商品 の 代金 を 銀行 に 支払う 。"),
        ("ja", "cp932", "商品 の 代金 を 銀行 に 支払う 。"),
        ("ko", "cp949", "회사 는 물품 을 고객 에게 보낸다 ."),
        ("th", "cp874", "เขา จะ ชำระ เงิน ให้ บริษัท"),
    ],
)
def test_a_file_is_read_in_its_language_s_encodings(tmp_path, lang, encoding, words):
    (tmp_path / "text").write_bytes((f"{words.replace(' ', '')}\r\n" * 3).encode(encoding))
    assert run("segment", tmp_path / "text", "--lang", lang).stdout == f"{words}\n" * 3


def test_a_binary_file_is_refused():
    result = run("segment", input=bytes(range(256)) + b"\0")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "binary" in result.stderr


def test_a_model_is_trained_scored_and_used(tmp_path):
    corpus, model = write_corpus(tmp_path / "train.txt", 400), tmp_path / "model"
    trained = run("spin", "train", corpus, "--out", model, "--epochs", 4, "--json")
    assert len(json.loads(trained.stdout)["scores"]) == 4
    assert "100%" in trained.stderr
    gold = write_corpus(tmp_path / "test.txt", 50, seed=1)
    score = json.loads(run("spin", "evaluate", gold, "--model", model, "--known", corpus, "--json").stdout)
    assert score["f1"] > 98
    assert score["unseen_rate"] == 0
    assert run("segment", "--model", model, input="甲方应支付违约金。").stdout == "甲方 应 支付 违约金 。\n"


def test_an_option_of_the_other_encoder_is_refused(tmp_path):
    result = run("spin", "train", write_corpus(tmp_path / "train.txt", 5), "--out", tmp_path / "model", "--layers", 3)
    assert result.exit_code == 2
    assert "--layers needs --encoder bert" in result.stderr


def test_the_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("aiascg.segmentation.bert.find_spec", lambda name: None)
    corpus = write_corpus(tmp_path / "train.txt", 5)
    result = run("spin", "train", corpus, "--out", tmp_path / "model", "--encoder", "bert")
    assert result.exit_code == 2
    assert "[neural]" in result.stderr
