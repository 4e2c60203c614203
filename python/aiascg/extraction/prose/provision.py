"""One norm of the prose, taken apart."""

from dataclasses import dataclass, field

from aiascg.extraction.grammar import SubjectKind
from aiascg.extraction.phrase import Phrase
from aiascg.extraction.prose.amounts import Charge, Tier
from aiascg.extraction.prose.sentences import Sentence
from aiascg.extraction.prose.timing import Timing
from aiascg.model.terms import Modality

_DEADLINES = ("date", "within", "before", "window", "unitless", "same", "ambiguous", "every", "vague")


@dataclass(slots=True, eq=False)
class Provision:
    """`front` is what precedes its modal, `body` what the modal governs, and `tail` the rest of the sentence.

    `acts` are the body less the words that other fields hold. `topic` is a subject that is not a party, `remarks`
    are statements that merely precede it, and `setting` are words before the modal that nothing explains.
    `fronted` is the one of those that is the verb's object, as Chinese allows.
    `number` counts the norms of its clause from 1.
    """

    sentence: Sentence
    modal: Phrase
    modality: Modality
    subject_kind: SubjectKind
    subject: Phrase
    front: Phrase
    body: Phrase
    tail: Phrase
    topic: Phrase
    fronted: Phrase | None = None
    is_elided: bool = False
    is_passive: bool = False
    ends_its_modal: bool = True
    acts: list[Phrase] = field(default_factory=list)
    remarks: list[Phrase] = field(default_factory=list)
    setting: list[Phrase] = field(default_factory=list)
    conditions: list[Phrase] = field(default_factory=list)
    exceptions: list[Phrase] = field(default_factory=list)
    starts: list[Phrase] = field(default_factory=list)
    timings: list[Timing] = field(default_factory=list)
    charge: Charge | None = None
    tier: Tier | None = None
    previous: "Provision | None" = None
    number: int = 0

    @property
    def clause(self) -> str:
        return self.sentence.clause

    @property
    def is_sequel(self) -> bool:
        """Whether it shares its modal with the norm before it."""
        return self.previous is not None and self.previous.modal is self.modal

    @property
    def deadline(self) -> Timing | None:
        """The timing that binds most tightly: a stated one before a frequency, and that before "promptly"."""
        ranked = [timing for timing in self.timings if timing.kind in _DEADLINES]
        return min(ranked, key=lambda timing: (not timing.value, _DEADLINES.index(timing.kind)), default=None)
