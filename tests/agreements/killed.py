"""Runs a command and dies by SIGKILL at its nth step: `killed.py N ARGUMENTS...`.

A step is the moment before or after a commit to the workspace, a stored file or a transaction.
"""

import os
import signal
import sys
from contextlib import contextmanager

from aiascg.chain.embedded import EmbeddedNode
from aiascg.chain.remote import RemoteNode
from aiascg.cli.main import main
from aiascg.ipfs import LocalStore
from aiascg.workspace.store import Store


def watch(step):
    """Replacements for the functions that make anything durable, as (class, name, function)."""

    def around(function):
        def wrapper(*arguments, **options):
            step()
            result = function(*arguments, **options)
            step()
            return result

        return wrapper

    write = Store.write

    @contextmanager
    def writing(store):
        with write(store) as db:
            yield db
            step()

    sending = ((EmbeddedNode, "send"), (RemoteNode, "send"), (LocalStore, "put"))
    return [(Store, "write", writing), *((kind, name, around(getattr(kind, name))) for kind, name in sending)]


if __name__ == "__main__":
    steps = iter(range(int(sys.argv[1])))
    for patch in watch(lambda: next(steps, None) is None and os.kill(os.getpid(), signal.SIGKILL)):
        setattr(*patch)
    main(sys.argv[2:])
