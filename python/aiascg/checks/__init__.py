"""Checks on a contract before it is signed: conflicts, drafting errors, faults in the terms, and fairness."""

from aiascg.checks.contract import Contract
from aiascg.checks.fairness import weigh
from aiascg.checks.graph import draw
from aiascg.checks.runner import findings_in

__all__ = ["Contract", "draw", "findings_in", "weigh"]
