"""The stable code of each kind of finding, with its group and severity."""

from typing import Literal, NamedTuple

from aiascg.model.findings import Severity

Group = Literal["conflict", "reference", "amount", "party", "date", "wording", "terms"]


class Kind(NamedTuple):
    group: Group
    severity: Severity
    blocks_signing: bool = False


# Prose is read by rules that can err, so only what is proved of the formal terms blocks signing.
CODES = {
    "opposed_norms": Kind("conflict", "error"),
    "possible_conflict": Kind("conflict", "warning"),
    "conditional_conflict": Kind("conflict", "warning"),
    "duty_and_permission": Kind("conflict", "note"),
    "two_deadlines": Kind("conflict", "warning"),
    "two_sums": Kind("conflict", "warning"),
    "two_rates": Kind("conflict", "warning"),
    "two_quantities": Kind("conflict", "warning"),
    "two_payers": Kind("conflict", "warning"),
    "two_answers": Kind("conflict", "warning"),
    "missing_clause": Kind("reference", "error"),
    "wrong_clause": Kind("reference", "warning"),
    "undefined_party": Kind("party", "warning"),
    "owes_itself": Kind("party", "error"),
    "undefined_term": Kind("wording", "note"),
    "words_against_digits": Kind("amount", "error"),
    "share_against_sum": Kind("amount", "error"),
    "price_against_total": Kind("amount", "error"),
    "parts_against_whole": Kind("amount", "error"),
    "rate_without_period": Kind("amount", "warning"),
    "no_such_date": Kind("date", "error"),
    "dates_out_of_order": Kind("date", "error"),
    "deadline_before_contract": Kind("date", "warning"),
    "length_against_dates": Kind("date", "warning"),
    "period_without_unit": Kind("date", "error"),
    "never_arises": Kind("terms", "error", blocks_signing=True),
    "no_attester": Kind("terms", "error", blocks_signing=True),
    "escrow_without_exit": Kind("terms", "error", blocks_signing=True),
    "past_the_calendar": Kind("terms", "warning"),
    "uncapped_penalty": Kind("terms", "warning"),
}
