"""A made-up language whose words a small model can learn in a moment."""

import random

WORDS = ["甲方", "乙方", "应", "支付", "货款", "交付", "货物", "违约金", "在", "日内", "的", "方", "付", "。"]


def sentences(count, seed=0):
    choose = random.Random(seed)
    return [choose.choices(WORDS, k=choose.randint(4, 12)) for _ in range(count)]


def write_corpus(path, count, seed=0):
    path.write_text("".join(" ".join(words) + "\n" for words in sentences(count, seed)), encoding="utf-8")
    return path


def interrupt(monkeypatch, learner, at):
    """Stop `learner` as on Ctrl-C at its call number `at`, with a checkpoint after each step. Returns the calls."""
    calls, learn = [], learner.learn

    def failing(self, epoch, step, done):
        calls.append((epoch, step))
        if len(calls) == at:
            raise KeyboardInterrupt
        return learn(self, epoch, step, done)

    monkeypatch.setattr("aiascg.segmentation.training.CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(learner, "learn", failing)
    return calls
