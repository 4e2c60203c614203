from dataclasses import replace

import pytest

from aiascg.model.errors import ConflictError, InputError
from aiascg.segmentation import load
from aiascg.segmentation.ngram.learner import NgramLearner
from aiascg.segmentation.training import Schedule, train
from aiascg.workflow.segmenting import NgramSettings, evaluate_segmenter, train_segmenter
from tests.support.segmentation import interrupt, sentences, write_corpus

SETTINGS = NgramSettings(epochs=4)


@pytest.fixture
def corpus(tmp_path):
    return write_corpus(tmp_path / "train.txt", 400)


def test_a_trained_model_splits_unseen_sentences(tmp_path, corpus):
    progress = train_segmenter([corpus], tmp_path / "model", "zh", SETTINGS)
    assert progress.finished
    assert len(progress.scores) == 4
    assert evaluate_segmenter(write_corpus(tmp_path / "test.txt", 50, seed=1), "zh", model=tmp_path / "model").f1 > 98
    assert sorted(path.name for path in (tmp_path / "model").iterdir()) == ["spin.json", "weights.npz"]


def test_a_word_list_teaches_words_that_the_corpus_lacks(tmp_path):
    words = [chr(0x4E00 + 3 * n) + chr(0x4E01 + 3 * n) + chr(0x4E02 + 3 * n) * (n % 3 == 0) for n in range(3000)]
    lines = [" ".join(words[start : start + 6]) + "\n" for start in range(0, len(words), 6)]
    for name, text in (("train", lines[:450]), ("test", lines[450:]), ("words", [f"{word}\n" for word in words])):
        (tmp_path / name).write_text("".join(text), encoding="utf-8")
    scores = []
    for lists in ([], [tmp_path / "words"]):
        folder = tmp_path / f"model{len(lists)}"
        train_segmenter([tmp_path / "train"], folder, "zh", NgramSettings(), word_lists=lists)
        scores.append(evaluate_segmenter(tmp_path / "test", "zh", model=folder, known=tmp_path / "train"))
    assert scores[0].unseen_rate == 100
    assert scores[0].unseen_recall < 60 < 98 < scores[1].unseen_recall


def test_an_interrupted_run_resumes_and_ends_with_the_same_weights(tmp_path, corpus, monkeypatch):
    whole = train_segmenter([corpus], tmp_path / "whole", "zh", SETTINGS)
    calls = interrupt(monkeypatch, NgramLearner, at=whole.steps_per_epoch + 3)
    with pytest.raises(KeyboardInterrupt):
        train_segmenter([corpus], tmp_path / "broken", "zh", SETTINGS)
    assert train_segmenter([corpus], tmp_path / "broken", "zh", SETTINGS).scores == whole.scores
    assert len(calls) == whole.steps + 1
    assert (load("zh", tmp_path / "broken").rows == load("zh", tmp_path / "whole").rows).all()


def test_a_finished_model_is_neither_trained_again_nor_overwritten(tmp_path, corpus):
    first = train_segmenter([corpus], tmp_path / "model", "zh", SETTINGS)
    assert train_segmenter([corpus], tmp_path / "model", "zh", SETTINGS) == first
    with pytest.raises(ConflictError, match="other data or settings"):
        train_segmenter([corpus], tmp_path / "model", "zh", replace(SETTINGS, seed=1))


def test_a_time_limit_leaves_a_usable_model(tmp_path, corpus):
    assert train_segmenter([corpus], tmp_path / "model", "zh", SETTINGS, minutes=1e-9).steps == 1
    assert "".join(load("zh", tmp_path / "model").segment("甲方应支付")) == "甲方应支付"


def test_training_stops_early_and_keeps_the_best_epoch(tmp_path):
    class Forgetful(NgramLearner):
        def learn(self, epoch, step, done):
            if epoch < 2:
                return super().learn(epoch, step, done)
            self.network.state["vectors"][:] = 0
            return 1.0

    learner, dev = Forgetful(sentences(800), [], {}, SETTINGS), sentences(30, seed=1)
    progress = train(lambda: learner, tmp_path, "zh", dev, Schedule(20, patience=2), inputs=None)
    assert len(progress.scores) <= 4
    assert progress.scores[-1] < 50
    assert evaluate_segmenter(write_corpus(tmp_path / "dev", 30, seed=1), "zh", model=tmp_path).f1 == max(
        progress.scores
    )


@pytest.mark.parametrize("text", ["甲方付款。\n乙方交货。\n", "甲方 付款 。\n"])
def test_a_corpus_with_nothing_to_learn_is_refused(tmp_path, text):
    (tmp_path / "corpus").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match="nothing to learn"):
        train_segmenter([tmp_path / "corpus"], tmp_path / "model", "zh")
    assert not (tmp_path / "model").exists()
