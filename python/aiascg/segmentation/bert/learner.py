"""Fine-tuning BERT: softmax and cross-entropy over adhesion and separation, with Adam."""

from collections.abc import Sequence
from logging import ERROR

import numpy as np
import torch
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from aiascg.model.errors import InputError
from aiascg.segmentation.bert.model import DEVICE, BertSpIn, Network, gaps
from aiascg.segmentation.bert.settings import Settings
from aiascg.segmentation.corpus import Sentence
from aiascg.segmentation.training import Arrays

_WARM_UP = 0.04
_POOL = 16  # Batches that are sorted together by length, so that little of a batch is padding.


class BertLearner:
    encoder = "bert"

    def __init__(self, corpus: Sequence[Sentence], settings: Settings) -> None:
        torch.manual_seed(settings.seed)
        self.settings, self.spin = settings, _pretrained(settings)
        self.text = "".join("".join(sentence) + "\n" for sentence in corpus)
        self.windows = list(self.spin.windows(self.text))
        # A sentence's first character is paired with padding, and the paper labels that pair adhesion.
        self.labels = torch.tensor(
            [
                int(index > 0 and place == 0)
                for sentence in corpus
                for index, word in enumerate([*sentence, "\n"])
                for place in range(len(word))
            ]
        )
        self.steps = -(-len(self.windows) // settings.batch)
        self.optimiser = torch.optim.Adam(self.spin.network.parameters(), settings.learning_rate, fused=True)
        self._epoch, self._batches = -1, list[list[int]]()

    def learn(self, epoch: int, step: int, done: float) -> float:
        settings = self.settings
        if epoch != self._epoch:
            self._epoch, self._batches = epoch, self._shuffled(epoch)
        torch.manual_seed(hash((settings.seed, epoch, step)))
        if settings.decay:
            self.optimiser.param_groups[0]["lr"] = settings.learning_rate * min(0.1 + done / _WARM_UP, 1 - done)
        batch = [self.windows[index] for index in self._batches[step]]
        self.spin.network.train()
        labels = self.labels[torch.from_numpy(gaps(batch))].to(DEVICE)
        loss = torch.nn.functional.cross_entropy(self.spin.logits(self.text, batch), labels)
        self.optimiser.zero_grad()
        torch.autograd.backward(loss)
        self.optimiser.step()
        return loss.item()

    def _shuffled(self, epoch: int) -> list[list[int]]:
        random, size = np.random.default_rng([self.settings.seed, epoch]), self.settings.batch
        order = random.permutation(len(self.windows)).tolist()
        for start in range(0, len(order), _POOL * size):
            pool = slice(start, start + _POOL * size)
            order[pool] = sorted(order[pool], key=lambda index: self.windows[index].end - self.windows[index].start)
        return [order[start : start + size] for start in random.permutation(self.steps) * size]

    def model(self) -> BertSpIn:
        return self.spin

    def state(self) -> Arrays:
        tensors = {f"network {name}": tensor for name, tensor in self.spin.network.state_dict().items()}
        for number, moments in self.optimiser.state_dict()["state"].items():
            tensors |= {f"{number} {name}": tensor for name, tensor in moments.items()}
        return {name: tensor.cpu().numpy() for name, tensor in tensors.items()}

    def restore(self, state: Arrays) -> None:
        groups: dict[str, dict[str, torch.Tensor]] = {}
        for key, array in state.items():
            owner, name = key.split()
            groups.setdefault(owner, {})[name] = torch.from_numpy(array)
        self.spin.network.load_state_dict(groups.pop("network"))
        moments = {int(number): group for number, group in groups.items()}
        self.optimiser.load_state_dict({**self.optimiser.state_dict(), "state": moments})


def _pretrained(settings: Settings) -> BertSpIn:
    name = settings.pretrained
    logging.set_verbosity(ERROR)  # It would list every weight of the layers that are left out on purpose.
    try:
        config = AutoConfig.from_pretrained(name, trust_remote_code=False)
        _check_fit(settings, config.num_hidden_layers, config.max_position_embeddings)
        config.num_hidden_layers = settings.layers or config.num_hidden_layers
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        encoder = AutoModel.from_pretrained(name, config=config, trust_remote_code=False, dtype=torch.float32)
        vocabulary = {token: number for token, number in tokenizer.get_vocab().items() if len(token) == 1}
        for role, token in (("start", "cls"), ("end", "sep"), ("padding", "pad"), ("unknown", "unk")):
            vocabulary[role] = int(getattr(tokenizer, f"{token}_token_id"))
    except (OSError, ValueError, TypeError, AttributeError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(
            "no_encoder",
            f"{name} cannot be opened as a BERT-like encoder ({cause}). Give a model's name on the hub, or its folder.",
            f"无法将 {name} 作为 BERT 类编码器打开（{cause}）。请给出模型库中的模型名称，或模型所在的文件夹。",
        ) from error
    return BertSpIn(Network(encoder), vocabulary, settings.length)


def _check_fit(settings: Settings, layers: int, positions: int) -> None:
    if (settings.layers or 0) > layers or settings.length > positions:
        raise InputError(
            "encoder_shape",
            f"{settings.pretrained} has {layers} layers and reads {positions} characters at once. Ask for no more.",
            f"{settings.pretrained} 共有 {layers} 层，一次最多读取 {positions} 个字符。请勿超出。",
        )
