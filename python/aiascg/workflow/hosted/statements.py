"""Statements, for people who have no terminal."""

from dataclasses import replace

from aiascg import engine
from aiascg.model.text import Lang, Text
from aiascg.workflow.agreement import open_agreement
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted.faults import without_commands
from aiascg.workflow.status import Status, statement_at, status_of


def status(workspace: Workspace, name: str, at: str | None, lang: Lang) -> Status:
    running = open_agreement(workspace, name)
    found = status_of(workspace, running, statement_at(running, at), lang)
    return replace(found, notes=tuple(without_commands(Text(note, "")).en for note in found.notes))


def deadlines(workspace: Workspace, name: str, at: str | None, lang: Lang) -> bytes:
    running = open_agreement(workspace, name)
    return engine.to_icalendar(statement_at(running, at), running.contract.terms, lang, name)


def sums(workspace: Workspace, name: str, at: str | None, lang: Lang) -> bytes:
    running = open_agreement(workspace, name)
    return engine.to_csv(statement_at(running, at), running.contract.terms, lang)
