import json
import shutil

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from aiascg.model.errors import InputError
from aiascg.segmentation import LANGUAGES, SHIPPED, load

SAMPLES = {
    "zh": "买方 应当 在 收到 货物 后 支付 全部 价款 。",
    "ja": "買主 は 商品 の 代金 を 銀行 に 支払う 。",
    "ko": "회사 는 물품 을 고객 에게 보낸다 .",
    "th": "เขา จะ ชำระ เงิน ให้ บริษัท",
}
AWKWARD = "".join(SAMPLES.values()) + "１２３45aＡ\0\t\r\n\u3000\u200d\u0301\ud83d\ude00😀𠀀\U0010ffff"
texts = st.text(st.sampled_from(AWKWARD) | st.characters(exclude_categories=()), max_size=60)
languages = st.sampled_from(LANGUAGES)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_plain_sentence_is_split_into_its_words(lang):
    assert load(lang).segment(SAMPLES[lang].replace(" ", "")) == SAMPLES[lang].split()


def test_traditional_and_full_width_text_is_split_like_simplified():
    simplified, traditional = "买方应当于2027年3月支付货款。", "買方應當於２０２７年３月支付貨款。"
    assert load("zh").boundaries(traditional).tolist() == load("zh").boundaries(simplified).tolist()


@given(languages, texts)
@example("zh", "")
@example("zh", "\0甲方\0")
def test_no_silent_guess_or_loss_of_a_character(lang, text):
    segmenter = load(lang)
    words = segmenter.segment(text)
    assert "".join(words) == text
    assert all(word.isspace() or word.split() == [word] for word in words)
    assert segmenter.boundaries(text).tolist() == [place == 0 for word in words for place in range(len(word))]
    spaced = segmenter.spaced(text)
    assert spaced.split() == [word for word in words if not word.isspace()]
    assert spaced.replace(" ", "") == text.replace(" ", "")


@given(languages, st.lists(texts, max_size=5))
def test_a_line_is_split_the_same_alone_and_among_others(lang, lines):
    segmenter = load(lang)
    assert segmenter.spaced("\n".join(lines)) == "\n".join(map(segmenter.spaced, lines))
    assert list(segmenter.segment_lines(lines)) == [segmenter.segment(line) for line in lines]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_long_line_is_split_the_same_throughout(lang):
    sentence = SAMPLES[lang].replace(" ", "")
    rows = load(lang).boundaries(sentence * 600).reshape(600, -1)
    assert (rows[1:-1] == rows[1]).all()
    assert rows[1].sum() > 3


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "unit", ["Incoterms", "1234567", "１２３４", "cafe\u0301s", "👨‍👩‍👧", "👍🏽", "🇨🇳", "葛\U000e0100"]
)
def test_what_a_reader_sees_as_one_is_not_cut(lang, unit):
    before, after = SAMPLES[lang].split()[:2]
    starts = load(lang).boundaries(before + unit + after)
    assert not starts[len(before) + 1 : len(before) + len(unit)].any()


def test_the_models_fit_in_twelve_megabytes():
    assert sum(path.stat().st_size for path in SHIPPED.rglob("*") if path.is_file()) <= 12_000_000


def rewrite_manifest(folder, **changes):
    (folder / "spin.json").write_text(json.dumps(json.loads((folder / "spin.json").read_text()) | changes))


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda folder: (folder / "spin.json").unlink(), "no_segmenter"),
        (lambda folder: (folder / "spin.json").write_text("[1"), "damaged_segmenter"),
        (lambda folder: (folder / "weights.npz").unlink(), "damaged_segmenter"),
        (lambda folder: (folder / "weights.npz").write_bytes(b"PK\3\4 cut short"), "damaged_segmenter"),
        (lambda folder: np.savez(folder / "weights.npz", rows=np.array([{}])), "damaged_segmenter"),
        (lambda folder: rewrite_manifest(folder, format=2), "segmenter_format"),
        (lambda folder: rewrite_manifest(folder, lang="ja"), "segmenter_language"),
    ],
)
def test_a_folder_that_cannot_be_used_is_refused(tmp_path, spoil, code):
    folder = shutil.copytree(SHIPPED / "th", tmp_path / "model")
    spoil(folder)
    with pytest.raises(InputError) as refusal:
        load("th", folder)
    assert refusal.value.code == code


def test_an_unknown_language_is_refused():
    with pytest.raises(InputError, match="zh, ja, ko, th"):
        load("en")
