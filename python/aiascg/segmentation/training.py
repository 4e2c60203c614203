"""The training loop of both encoders: progress, early stopping and resumption."""

import hashlib
import json
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from aiascg.model.errors import ConflictError
from aiascg.segmentation.base import SpIn
from aiascg.segmentation.corpus import Sentence
from aiascg.segmentation.folder import MANIFEST, read_arrays, read_manifest, replacing, write_manifest
from aiascg.segmentation.scoring import evaluate

Arrays = dict[str, NDArray[Any]]

CHECKPOINT = "checkpoint.npz"
CHECKPOINT_SECONDS = 120.0


class Learner(Protocol):
    """Its randomness depends only on the epoch and the step, so a resumed run ends as an unbroken one would."""

    encoder: str
    steps: int

    def learn(self, epoch: int, step: int, done: float) -> float:
        """Take one step, with the share `done` of the run behind it, and return the loss."""
        ...

    def model(self) -> SpIn: ...
    def state(self) -> Arrays: ...
    def restore(self, state: Arrays) -> None: ...


@dataclass(frozen=True, slots=True)
class Schedule:
    epochs: int
    patience: int | None = None  # Epochs without a better score, after which training stops.
    minutes: float | None = None


@dataclass(slots=True)
class Progress:
    """How far a run has come. `scores` is the word F1 on the development corpus after each epoch."""

    steps: int = 0
    steps_per_epoch: int = 0
    scores: list[float] = field(default_factory=list)
    seconds: float = 0
    cpu_seconds: float = 0
    finished: bool = False


def train(
    start: Callable[[], Learner],
    folder: Path,
    lang: str,
    dev: Sequence[Sentence],
    schedule: Schedule,
    inputs: object,
    show_progress: bool = False,
) -> Progress:
    """Leave the best epoch's model in `folder`. `inputs` is JSON that tells this run from any other."""
    run = hashlib.sha256(json.dumps([lang, dev, asdict(schedule), inputs]).encode()).hexdigest()
    progress, state = _resume(folder, run)
    if progress.finished:
        return progress
    began, cpu_began = time.monotonic() - progress.seconds, time.process_time() - progress.cpu_seconds
    learner = start()
    if state:
        learner.restore(state)
    del state
    progress.steps_per_epoch = learner.steps
    total, limit = schedule.epochs * learner.steps, 60 * (schedule.minutes or float("inf"))
    saved = time.monotonic()
    with tqdm(total=total, initial=progress.steps, desc="training", unit="step", disable=not show_progress) as bar:
        while not progress.finished:
            epoch, step = divmod(progress.steps, learner.steps)
            loss = learner.learn(epoch, step, min(1, max(progress.steps / total, progress.seconds / limit)))
            progress.steps += 1
            progress.finished = progress.steps == total or time.monotonic() - began >= limit
            if scored := progress.finished or step + 1 == learner.steps:
                _score(learner, folder, dev, progress, schedule.patience)
            progress.seconds, progress.cpu_seconds = time.monotonic() - began, time.process_time() - cpu_began
            if not progress.finished and time.monotonic() - saved >= CHECKPOINT_SECONDS / (12 if scored else 1):
                _checkpoint(folder, run, progress, learner.state())
                saved = time.monotonic()
            if scored:
                write_manifest(folder, learner.encoder, lang, run=run, progress=asdict(progress))
            bar.set_postfix(epoch=epoch + 1, loss=f"{loss:.3f}", f1=max(progress.scores, default="-"), refresh=False)
            bar.update()
    (folder / CHECKPOINT).unlink(missing_ok=True)
    return progress


def _score(learner: Learner, folder: Path, dev: Sequence[Sentence], progress: Progress, patience: int | None) -> None:
    model, scores = learner.model(), progress.scores
    scores.append(evaluate(model, dev).f1)
    if scores[-1] == max(scores):
        model.save(folder)
    if patience is not None and len(scores) - 1 - scores.index(max(scores)) >= patience:
        progress.finished = True


def _checkpoint(folder: Path, run: str, progress: Progress, state: Mapping[str, Any]) -> None:
    with replacing(folder / CHECKPOINT) as path:
        np.savez(path, run=run, progress=json.dumps(asdict(progress)), **state)


def _resume(folder: Path, run: str) -> tuple[Progress, Arrays]:
    manifest: dict[str, Any] = read_manifest(folder) if (folder / MANIFEST).exists() else {"run": run}
    state = read_arrays(folder / CHECKPOINT) if (folder / CHECKPOINT).exists() else {}
    if manifest.get("run") != run or str(state.pop("run", run)) != run:
        raise ConflictError(
            "other_training",
            f"{folder} holds a model trained with other data or settings. Choose another folder, or remove that one.",
            f"{folder} 中已有用其他数据或参数训练的模型。请另选文件夹，或先将其删除。",
        )
    if manifest.get("progress", {}).get("finished"):
        return Progress(**manifest["progress"]), {}
    return (Progress(**json.loads(str(state.pop("progress")))) if state else Progress()), state
