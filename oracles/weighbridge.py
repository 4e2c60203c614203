"""A custom oracle, which reads a weighbridge's log."""

from pathlib import Path

from aiascg.oracle import Need, Observation, Source


class Weighbridge(Source):
    def __init__(self, log: str) -> None:
        self.log = Path(__file__).parent / log

    def observe(self, need: Need) -> Observation | None:
        for container, time, kilograms in map(str.split, self.log.read_text().splitlines()):
            if container == need.values["container"]:
                return Observation(at=time, value=kilograms)
        return None
