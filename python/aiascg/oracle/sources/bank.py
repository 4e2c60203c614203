"""A folder of bank statements. Each line is taken once, however many statements repeat it."""

from collections import Counter
from pathlib import Path

import msgspec
from msgspec.structs import replace

from aiascg.model.errors import InputError
from aiascg.model.text import Text
from aiascg.oracle.config import Bank, Config
from aiascg.oracle.matching import Line
from aiascg.oracle.memory import Item, Memory
from aiascg.oracle.notices import for_a_person, key_of
from aiascg.oracle.sources.arrivals import arrivals, checked_folder
from aiascg.oracle.statements import read_statement
from aiascg.oracle.telemetry import Telemetry


class Statements:
    def __init__(self, table: Bank, key: str, base: Path, config: Config, memory: Memory, telemetry: Telemetry) -> None:
        self.table, self.config, self.memory, self.telemetry = table, config, memory, telemetry
        self.folder = checked_folder(base / table.path, key)

    def collect(self) -> None:
        """A file that was refused is read again when it changes, or when the way to read it does."""
        reader = msgspec.json.encode(self.table, enc_hook=int).decode()
        for one in arrivals(self.memory, self.folder, reader, self.table.settle):
            if not one.settled:
                continue
            with self.telemetry.contained(self.table.label):
                event = None
                try:
                    items = self._items(read_statement(one.path, self.table))
                except InputError as error:
                    what = Text(one.path.name, one.path.name)
                    items, event = for_a_person(self.config, one.key, self.table.label, what, error.message)
                with self.memory.write() as db:
                    self.memory.add(db, [*items, Item("file", one.key, state="done")])
                if event:
                    self.telemetry.tell(event)

    def _items(self, lines: list[Line]) -> list[Item]:
        """Two equal lines in one statement are two payments."""
        items, counts, sign = [], Counter[str](), 1 if self.table.direction == "in" else -1
        for line in lines:
            if line.reversal or line.amount * sign > 0:
                named = line.reference or "".join(line.text.casefold().split())
                key = key_of(line.at, f"{line.amount.normalize():f}", line.currency, named)
                counts[key] += 1
                kept = replace(line, amount=abs(line.amount), source=self.table.label)
                items.append(Item("line", key_of(key, counts[key]), kept))
        return items
