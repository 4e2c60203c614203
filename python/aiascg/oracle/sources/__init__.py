"""Where facts come from. A source is polled about what is awaited, collects what has arrived, or is posted to."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path

from aiascg.oracle import config as tables
from aiascg.oracle.memory import Memory
from aiascg.oracle.observations import Source
from aiascg.oracle.sources.bank import Statements
from aiascg.oracle.sources.custom import load_class
from aiascg.oracle.sources.folder import Documents
from aiascg.oracle.sources.http import JsonApi
from aiascg.oracle.sources.token import Transfers
from aiascg.oracle.sources.webhook import Inbox
from aiascg.oracle.telemetry import Telemetry


@dataclass
class Sources:
    polled: dict[str, Source] = field(default_factory=dict)
    collectors: dict[str, Callable[[], None]] = field(default_factory=dict)
    webhooks: dict[str, Inbox] = field(default_factory=dict)


def open_sources(
    config: tables.Config, folder: Path, memory: Memory, telemetry: Telemetry, opened: ExitStack
) -> Sources:
    """A settlement oracle needs nothing from outside, and so has no part here."""
    found = Sources()
    for place, table in enumerate(config.sources):
        key = f"source[{place}]"
        match table:
            case tables.Http():
                found.polled[table.label] = opened.enter_context(closing(JsonApi(table, key)))
            case tables.Custom():
                found.polled[table.label] = load_class(table, key, folder)
            case tables.Webhook():
                found.webhooks[table.label] = Inbox(table, key, config, memory)
            case tables.Folder():
                found.collectors[table.label] = Documents(table, key, folder, memory, telemetry).collect
            case tables.Bank():
                found.collectors[table.label] = Statements(table, key, folder, config, memory, telemetry).collect
            case tables.Token():
                found.collectors[table.label] = opened.enter_context(closing(Transfers(table, key, memory))).collect
    return found
