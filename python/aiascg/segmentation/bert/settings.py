"""How the published model is trained. The defaults are the paper's."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Settings:
    pretrained: str = "google-bert/bert-base-chinese"
    layers: int | None = None
    length: int = 128
    batch: int = 32
    epochs: int = 15
    patience: int = 3
    learning_rate: float = 5e-5
    decay: bool = False  # Warm up, then slow to a stop: it suits runs of an epoch or two.
    seed: int = 0
