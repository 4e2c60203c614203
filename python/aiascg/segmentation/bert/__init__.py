"""SpIn as published: BERT, on torch. It needs the extra `neural`."""

from importlib.util import find_spec

from aiascg.model.errors import InputError


def require_extra() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise InputError(
            "neural_extra",
            'The BERT encoder needs torch and transformers. Install aiascg with its extra: pip install ".[neural]"',
            'BERT 编码器需要 torch 和 transformers。请安装 aiascg 的附加组件：pip install ".[neural]"',
        )
