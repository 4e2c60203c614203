"""`check`: what is wrong with a contract, and setting aside a finding that is not."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from aiascg import checks
from aiascg.model.document import Document
from aiascg.model.draft import Draft
from aiascg.model.errors import InputError, NotFoundError
from aiascg.model.fairness import Fairness
from aiascg.model.findings import Finding
from aiascg.model.suggest import did_you_mean
from aiascg.model.text import LANGUAGES, Lang, Span, Text
from aiascg.workflow.context import Workspace
from aiascg.workflow.reader import Reader

if TYPE_CHECKING:
    from aiascg.document import Changes
    from aiascg.workspace.drafts import Revision

_LONGEST_REASON = 2000
_SHOWN_AT_SIGNING = 20


@dataclass(frozen=True, slots=True)
class Counts:
    """All but `dismissed` count open findings. Those that are `blocking` are among the errors."""

    errors: int
    warnings: int
    notes: int
    dismissed: int
    blocking: int


@dataclass(frozen=True, slots=True)
class Report:
    """The spans of the findings index `text`, as do those of the `clauses` that they cite. A file has no `revision`."""

    name: str
    revision: int | None
    findings: tuple[Finding, ...]
    counts: Counts
    summary: Text
    fairness: Fairness
    text: str
    clauses: dict[str, Span]

    def clause_at(self, span: Span) -> str:
        return next((id_ for id_, held in self.clauses.items() if held.start <= span.start < held.end), "")


def check_file(file: str | Path | Document, *, changes: "Changes" = "accept", second_opinion: bool = False) -> Report:
    """Check a contract without a workspace."""
    from aiascg.workflow.reading import propose

    draft = propose(file, changes=changes, second_opinion=second_opinion)
    return check_draft(draft, name="" if isinstance(file, Document) else str(file))


def check(workspace: Workspace, name: str, *, revision: int | None = None) -> Report:
    """Check a draft: its prose, and its terms as people have edited them."""
    found = _revision(workspace, name, revision)
    return check_draft(found.draft, workspace, name=name, revision=found.number)


def check_draft(
    draft: Draft, workspace: Workspace | None = None, *, name: str = "", revision: int | None = None
) -> Report:
    """`workspace` only brings its users' concepts."""
    contract, reasons = _contract(draft, workspace), draft.decisions.dismissed
    findings = tuple(
        finding if finding.blocks_signing else replace(finding, dismissed=reasons.get(finding.id))
        for finding in checks.findings_in(contract)
    )
    count = Counter("dismissed" if finding.dismissed else finding.severity for finding in findings)
    blocking = sum(finding.blocks_signing for finding in findings)
    counts = Counts(count["error"], count["warning"], count["note"], count["dismissed"], blocking)
    cited = {id_ for finding in findings for id_ in finding.clauses}
    clauses = {id_: clause.span for id_, clause in contract.clauses.items() if id_ in cited}
    return Report(name, revision, findings, counts, _summary(counts), checks.weigh(contract), contract.text, clauses)


def fairness_svg(source: Draft | Fairness, lang: Lang = "en") -> str:
    """The graph of obligations between the parties."""
    return checks.draw(source if isinstance(source, Fairness) else checks.weigh(_contract(source, None)), lang)


def dismiss(
    workspace: Workspace, name: str, finding: str, reason: str, *, base: int | None = None, author: str = ""
) -> Report:
    """Set a finding aside, by its id. The new revision has the same prose and terms, so every signature stands."""
    reason = " ".join(reason.split())
    if not 0 < len(reason) <= _LONGEST_REASON:
        raise InputError(
            "no-reason",
            f"Say why the finding is dismissed, in at most {_LONGEST_REASON:,} characters.",
            f"请说明忽略该问题的理由，最多{_LONGEST_REASON}字。",
        )
    return _decide(workspace, name, finding, reason, base, author)


def reopen(workspace: Workspace, name: str, finding: str, *, base: int | None = None, author: str = "") -> Report:
    """Take back a dismissal."""
    return _decide(workspace, name, finding, None, base, author)


def before_signing(draft: Draft, workspace: Workspace | None = None) -> list[Text]:
    """Raises what blocks signing, and returns a line for each other open finding."""
    findings = [finding for finding in check_draft(draft, workspace).findings if not finding.dismissed]
    if blocking := [finding for finding in findings if finding.blocks_signing]:
        en, zh = ("\n".join(line[lang] for line in _lines(blocking)) for lang in LANGUAGES)
        raise InputError(
            "blocked-by-findings",
            f"The terms cannot be signed as they are. Correct them with `aiascg edit`:\n{en}",
            f"条款现状无法签署。请用 `aiascg edit` 更正：\n{zh}",
        )
    return _lines(sorted(findings, key=lambda finding: ("error", "warning", "note").index(finding.severity)))


def severity_word(finding: Finding) -> Text:
    return Text(finding.severity, {"error": "错误", "warning": "警告", "note": "提示"}[finding.severity])


def _lines(findings: list[Finding]) -> list[Text]:
    lines = []
    for finding in findings[:_SHOWN_AT_SIGNING]:
        word, where = severity_word(finding), ", ".join(finding.clauses) or "+"
        lines.append(Text(f"{word.en} ({where}): {finding.message.en}", f"{word.zh}（{where}）：{finding.message.zh}"))
    if (more := len(findings) - len(lines)) > 0:
        lines.append(Text(f"`aiascg check` shows {more} more.", f"另有{more}项，请用 `aiascg check` 查看。"))
    return lines


def _contract(draft: Draft, workspace: Workspace | None) -> checks.Contract:
    from aiascg.extraction.outline import cross_references

    references = cross_references(draft.analysis.document)
    return checks.Contract(draft.analysis, draft.terms, references, Reader(workspace).dictionary)


def _revision(workspace: Workspace, name: str, number: int | None = None) -> "Revision":
    from aiascg.workspace import drafts

    with workspace.store.read() as db:
        return drafts.latest(db, name) if number is None else drafts.revision(db, name, number)


def _decide(workspace: Workspace, name: str, id_: str, reason: str | None, base: int | None, author: str) -> Report:
    from aiascg.workspace import drafts

    latest = _revision(workspace, name)
    if base not in (None, latest.number):
        raise drafts.stale_revision(name)
    report = check_draft(latest.draft, workspace, name=name, revision=latest.number)
    finding = _find(report, id_)
    if finding.dismissed == reason:
        return report
    if finding.blocks_signing:
        raise InputError(
            "blocks-signing",
            f"{finding.id} blocks signing, so it cannot be dismissed. Correct the terms with `aiascg edit`.",
            f"{finding.id} 导致合同无法签署，不能忽略。请用 `aiascg edit` 更正条款。",
        )
    reasons = {other: why for other, why in latest.draft.decisions.dismissed.items() if other != finding.id}
    if reason:
        reasons[finding.id] = reason
    decisions = msgspec.structs.replace(latest.draft.decisions, dismissed=reasons)
    draft = msgspec.structs.replace(latest.draft, decisions=decisions)
    with workspace.store.write() as db:
        added = drafts.add(db, name, draft, after=latest.number, author=author, created=workspace.clock())
    return check_draft(draft, workspace, name=name, revision=added.number)


def _find(report: Report, id_: str) -> Finding:
    findings = {finding.id: finding for finding in report.findings}
    if found := findings.get(id_.strip()):
        return found
    hint = did_you_mean(id_, findings)
    raise NotFoundError(
        "no-such-finding",
        f"“{report.name}” has no finding “{id_}”.{hint.en} `aiascg check {report.name}` shows each one's id.",
        f"“{report.name}”没有编号为“{id_}”的问题。{hint.zh}可用 `aiascg check {report.name}` 查看各问题的编号。",
    )


def _summary(counts: Counts) -> Text:
    kinds = ((counts.errors, "error", "错误"), (counts.warnings, "warning", "警告"), (counts.notes, "note", "提示"))
    en = ", ".join(f"{count} {word}{'s' * (count != 1)}" for count, word, _ in kinds if count) or "no open findings"
    zh = "，".join(f"{count}项{word}" for count, _, word in kinds if count) or "没有未处理的问题"
    if counts.blocking:
        en, zh = f"{en} ({counts.blocking} blocking signing)", f"{zh}（其中{counts.blocking}项导致无法签署）"
    if counts.dismissed:
        en, zh = f"{en}; {counts.dismissed} dismissed", f"{zh}；已忽略{counts.dismissed}项"
    return Text(en, zh)
