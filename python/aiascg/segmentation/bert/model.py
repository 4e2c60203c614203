"""The published network, and text of any length passed through it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from transformers import AutoConfig, AutoModel

from aiascg.segmentation.base import SpIn
from aiascg.segmentation.characters import all_kinds, plain
from aiascg.segmentation.folder import WEIGHTS, damaged, read_arrays, replacing

DEVICE = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")

_BATCH = 32
# Common marks that Chinese BERT's vocabulary lacks, and the nearest that it has.
_LOOKALIKES = dict(zip("“”‘’—–…", "「」『』──⋯", strict=True))


class Network(nn.Module):
    def __init__(self, encoder: Any) -> None:
        super().__init__()
        size = encoder.config.hidden_size
        self.encoder = encoder
        self.head = nn.Sequential(nn.Linear(2 * size, size), nn.ReLU(), nn.Linear(size, 2))

    def forward(self, tokens: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """Logits of adhesion and separation for the gap before each character."""
        characters = self.encoder(input_ids=tokens, attention_mask=mask).last_hidden_state[:, 1:-1]
        previous = nn.functional.pad(characters, (0, 0, 1, 0))[:, :-1]
        logits: torch.Tensor = self.head(torch.cat([previous, characters], dim=-1))
        return logits


class Window(NamedTuple):
    """The network sees the text from `start` to `end`, and answers for the gaps from `first` up to `last`."""

    start: int
    end: int
    first: int
    last: int


@dataclass(eq=False)
class BertSpIn(SpIn):
    network: Network
    vocabulary: Mapping[str, int]  # Single characters, and "start", "end", "padding" and "unknown".
    length: int

    def __post_init__(self) -> None:
        self.kinds = all_kinds()
        self.network.to(DEVICE)

    def windows(self, text: str) -> Iterator[Window]:
        """Each run between white space, in windows that overlap so that every gap has context on both sides."""
        size, margin, offset = self.length - 2, self.length // 8, 0
        for run in text.split():
            start = first = text.index(run, offset)
            offset = start + len(run)
            while offset - start > size:
                yield Window(start, start + size, first, start + size - margin)
                first = start + size - margin
                start = first - margin
            if len(run) > 1:
                yield Window(start, offset, first, offset)

    def logits(self, text: str, batch: Sequence[Window]) -> torch.Tensor:
        """One row for each gap that the windows answer for, in order."""
        known, longest = self.vocabulary, max(window.end - window.start for window in batch)
        tokens = torch.full((len(batch), longest + 2), known["padding"])
        mask, answered = torch.zeros_like(tokens), torch.zeros((len(batch), longest), dtype=torch.bool)
        for row, (start, end, first, last) in enumerate(batch):
            spelled = [known["start"], *map(self._token, text[start:end]), known["end"]]
            tokens[row, : len(spelled)], mask[row, : len(spelled)] = torch.tensor(spelled), 1
            answered[row, first - start : last - start] = True
        logits: torch.Tensor = self.network(tokens.to(DEVICE), mask.to(DEVICE))
        return logits[answered.to(DEVICE)]

    def _token(self, character: str) -> int:
        forms = (plain(character), plain(character).lower(), character, _LOOKALIKES.get(character, ""))
        return next((self.vocabulary[form] for form in forms if form in self.vocabulary), self.vocabulary["unknown"])

    def scores(self, text: str, codes: NDArray[np.uint32]) -> NDArray[np.float32]:
        scores = np.zeros(len(text), np.float32)
        windows = sorted(self.windows(text), key=lambda window: window.end - window.start)
        self.network.eval()
        with torch.inference_mode():
            for index in range(0, len(windows), _BATCH):
                batch = windows[index : index + _BATCH]
                logits = self.logits(text, batch).cpu().numpy()
                scores[gaps(batch)] = logits[:, 1] - logits[:, 0]
        return scores

    def save(self, folder: Path) -> None:
        config = {key: value for key, value in self.network.encoder.config.to_dict().items() if key[0] != "_"}
        shape = json.dumps({"config": config, "vocabulary": self.vocabulary, "length": self.length})
        weights: dict[str, Any] = {name: tensor.cpu().numpy() for name, tensor in self.network.state_dict().items()}
        with replacing(folder / WEIGHTS) as path:
            np.savez(path, shape=shape, **weights)

    @classmethod
    def open(cls, folder: Path) -> "BertSpIn":
        weights = read_arrays(folder / WEIGHTS)
        try:
            shape = json.loads(str(weights.pop("shape")))
            config = AutoConfig.for_model(**shape["config"])
            network = Network(AutoModel.from_config(config, trust_remote_code=False))  # type: ignore[no-untyped-call]
            network.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()})
            return cls(network, shape["vocabulary"], shape["length"])
        except (KeyError, ValueError, RuntimeError) as error:
            raise damaged(folder) from error


def gaps(batch: Sequence[Window]) -> NDArray[np.intp]:
    return np.concatenate([np.arange(window.first, window.last) for window in batch])
