"""The `check` task of predict.py: every finding, of any severity, under the name of its group."""

from typing import Any

from offsets import Offsets

from aiascg.checks.codes import CODES
from aiascg.model.analysis import Analysis
from aiascg.model.draft import Decisions
from aiascg.workflow.checking import check_draft
from aiascg.workflow.composition import compose


def check(analysis: Analysis, offsets: Offsets) -> dict[str, Any]:
    return {
        "findings": [
            {
                "kind": CODES[finding.code].group if finding.code in CODES else "terms",
                "spans": [offsets.given(span) for span in finding.spans],
            }
            for finding in check_draft(compose(analysis, Decisions())).findings
        ]
    }
