from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aiascg.model.errors import InputError
from aiascg.segmentation import load
from aiascg.workflow.segmenting import BertSettings, evaluate_segmenter, train_segmenter
from tests.support.segmentation import WORDS, interrupt, write_corpus

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("bert")


@pytest.fixture(scope="module")
def settings(folder):
    """For a tiny BERT with random weights."""
    reason = 'needs the extra: pip install ".[neural]"'
    torch, transformers = (pytest.importorskip(name, reason=reason) for name in ("torch", "transformers"))
    torch.set_num_threads(1)
    torch.manual_seed(0)
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set("".join(WORDS)))]
    config = transformers.BertConfig(
        vocab_size=len(tokens), hidden_size=32, num_hidden_layers=3, num_attention_heads=2, intermediate_size=32
    )
    transformers.BertModel(config).save_pretrained(folder / "tiny")
    (folder / "tiny/vocab.txt").write_text("\n".join(tokens), encoding="utf-8")
    return BertSettings(str(folder / "tiny"), layers=1, length=16, epochs=4, learning_rate=5e-3, decay=True)


@pytest.fixture(scope="module")
def model(folder, settings):
    train_segmenter([write_corpus(folder / "train.txt", 400)], folder / "model", "zh", settings)
    return load("zh", folder / "model")


def test_the_first_layers_learn_to_split_unseen_sentences(folder, model):
    assert len(model.network.encoder.encoder.layer) == 1
    assert evaluate_segmenter(write_corpus(folder / "test.txt", 50, seed=1), "zh", model=folder / "model").f1 > 97


def test_long_text_is_windowed_and_never_truncated(model):
    words = ["甲方", "应", "支付", "违约金", "。"] * 300
    assert model.segment("".join(words)) == words


@given(text=st.text(st.sampled_from("甲方应付 \n😀𠀀１") | st.characters(), max_size=80))
def test_no_silent_guess_or_loss_with_bert(model, text):
    assert "".join(model.segment(text)) == text
    answered = [gap for window in model.windows(text) for gap in range(window.first, window.last)]
    inner = [gap for gap in range(1, len(text)) if not text[gap - 1].isspace() and not text[gap].isspace()]
    assert len(answered) == len(set(answered))
    assert set(inner) <= set(answered)


def test_an_interrupted_run_resumes_and_ends_with_the_same_weights(folder, settings, model, monkeypatch):
    from aiascg.segmentation.bert.learner import BertLearner

    calls = interrupt(monkeypatch, BertLearner, at=5)
    with pytest.raises(KeyboardInterrupt):
        train_segmenter([folder / "train.txt"], folder / "resumed", "zh", settings)
    progress = train_segmenter([folder / "train.txt"], folder / "resumed", "zh", settings)
    assert len(calls) == progress.steps + 1
    resumed = load("zh", folder / "resumed").network.head[0].weight
    assert resumed.allclose(model.network.head[0].weight, atol=1e-5)


def test_an_encoder_that_does_not_fit_is_refused(folder, settings, tmp_path):
    corpus = write_corpus(tmp_path / "train.txt", 10)
    for change, code in (({"layers": 4}, "encoder_shape"), ({"pretrained": str(tmp_path)}, "no_encoder")):
        with pytest.raises(InputError) as refusal:
            train_segmenter([corpus], tmp_path / "model", "zh", replace(settings, **change))
        assert refusal.value.code == code
