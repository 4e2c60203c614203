from datetime import date

import pytest

from aiascg.model.errors import ConflictError, InputError
from aiascg.model.terms import BusinessDays, Key
from aiascg.workflow.comparing import diff
from aiascg.workflow.drafting import draft, edit
from aiascg.workflow.showing import list_contracts, load, readings_text, show

pytestmark = pytest.mark.usefixtures("deal")


def lines(workspace, clause, lang="en"):
    return [reading.text for reading in show(workspace, "deal", lang=lang, clauses=[clause]).clauses[0].readings]


def date_question(workspace):
    return next(question for question in show(workspace, "deal").questions if question.clause == "3")


def test_every_clause_has_a_reading_or_is_called_prose(workspace):
    review = show(workspace, "deal")
    coverage = {clause.id: clause.coverage for clause in review.clauses if clause.kind == "operative"}
    assert coverage == {"1": "executable", "2": "executable", "3": "prose", "4": "prose"}
    assert lines(workspace, "4") == ["4 Prose only."]
    assert lines(workspace, "4", "zh") == ["4 仅以原文为准。"]
    assert "+ Times are in “Asia/Shanghai”." in [reading.text for reading in review.added]


def test_drafting_again_changes_nothing(workspace, contract):
    again = draft(workspace, contract, name="deal", parties={"seller": "seller", "买方": "buyer"}, zone="Asia/Shanghai")
    assert (again.revision, again.is_new) == (1, False)


def test_an_answer_changes_the_terms_and_can_be_changed(workspace):
    question = date_question(workspace)
    assert edit(workspace, "deal", answers={question.id: "2027-04-03"}).questions == ()
    assert "by 3 April 2027" in lines(workspace, "3")[-1]
    assert not edit(workspace, "deal", answers={question.id: "2027-04-03"}).is_new
    edit(workspace, "deal", answers={question.id: "2027-03-04"})
    assert "by 4 March 2027" in lines(workspace, "3")[-1]


def test_the_rest_can_be_left_as_prose(workspace):
    assert edit(workspace, "deal", rest_as_prose=True).questions == ()
    assert lines(workspace, "3") == ["3 Prose only."]


@pytest.mark.parametrize(("lang", "old", "new"), [("en", "10 days", "15 days"), ("zh", "10日", "15日")])
def test_a_reading_is_rewritten_in_either_language(workspace, lang, old, new):
    revised = edit(workspace, "deal", readings=lines(workspace, "2", lang)[-1].replace(old, new))
    assert [change.en for change in revised.changes] == ["2: the deadline moves from 10 to 15 days"]
    assert [change.message for change in diff(workspace, "deal").terms] == [revised.changes[0].en]
    (clause,) = show(workspace, "deal", clauses=["2"]).clauses
    assert [excerpt.text for excerpt in clause.unused] == ["10 days"]


def test_a_new_norm_replaces_its_clauses_reading_and_closes_its_question(workspace):
    reading = "{} [Part {}]: [Buyer] shall pay USD 500.00 to [Seller], by 3 April 2027."
    revised = edit(workspace, "deal", readings=f"{reading.format(2, 'A')}\n{reading.format(3, 'B')}")
    assert lines(workspace, "2") == [reading.format(2, "A")]
    assert revised.questions == ()


def test_adding_and_removing_leave_the_other_readings(workspace):
    before, added = lines(workspace, "2"), "2 [Receipt]: [Seller] shall send [receipt] to [Buyer]."
    edit(workspace, "deal", add=added)
    assert lines(workspace, "2") == [*before, added]
    edit(workspace, "deal", remove=["Receipt"])
    assert lines(workspace, "2") == before


def test_a_written_reading_survives_an_answer_and_can_be_dropped(workspace):
    proposed = lines(workspace, "2")
    written = proposed[-1].replace("10 days", "15 days")
    edit(workspace, "deal", readings=written)
    edit(workspace, "deal", answers={date_question(workspace).id: "2027-04-03"})
    assert lines(workspace, "2")[-1] == written
    edit(workspace, "deal", read_again=["2"])
    assert lines(workspace, "2") == proposed


def test_all_readings_go_out_and_come_back_the_same(workspace):
    revised = edit(workspace, "deal", all_readings=readings_text(workspace, "deal", lang="zh"))
    assert revised.changes == ()
    assert len(load(workspace, "deal").draft.terms.of_type(Key)) == 2


def test_changed_prose_reopens_its_answer_and_questions_its_reading(workspace, contract):
    question, written = date_question(workspace), lines(workspace, "2")[-1].replace("10 days", "15 days")
    edit(workspace, "deal", answers={question.id: "2027-04-03"}, readings=written)
    contract.write_text(contract.read_text().replace("12,000", "13,000").replace("03/04", "05/06"))
    revised = draft(workspace, contract, name="deal")
    assert {each.id for each in revised.questions} == {question.id, "2-changed"}
    assert [change.clause for change in diff(workspace, "deal").prose] == ["2", "3"]
    edit(workspace, "deal", answers={"2-changed": "read-again"})
    assert "13,000" in lines(workspace, "2")[-1]
    assert len(load(workspace, "deal").draft.terms.of_type(Key)) == 2


def test_a_calendar_is_frozen_into_the_terms(workspace):
    edit(workspace, "deal", calendar="NL")
    (days,) = load(workspace, "deal").draft.terms.of_type(BusinessDays)
    assert date(2027, 4, 27) in days.holidays


def test_an_edit_of_an_old_revision_is_refused(workspace):
    edit(workspace, "deal", base=1, zone="Europe/Amsterdam")
    with pytest.raises(ConflictError, match="someone else"):
        edit(workspace, "deal", base=1, zone="Asia/Tokyo")


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ({"parties": {"Selle": "seller"}}, "Did you mean “Seller”"),
        ({"parties": {"Seller": "nobody"}}, "no key named “nobody”"),
        ({"parties": {"Seller": "0x1234"}}, "not a valid address"),
        ({"zone": "Shanghai"}, "Asia/Shanghai"),
        ({"answers": {"9-date": "prose"}}, "no question “9-date”"),
        ({"readings": "9 Prose only."}, "no clause 9"),
        ({"readings": "2 [Fee]: [Buyer] shall pay USD 5 [Seller]."}, "Line 1, column"),
        ({"readings": "2 [Fee] means 1 day.\n2 [Fee] means 2 days."}, "settle the same thing"),
        ({"readings": "2 [Fee]: [Buyer] shall pay 5 days to [Seller]."}, "would be faulty"),
        ({"prose": ["1"]}, "would be faulty"),
        ({"remove": ["Nothing"]}, "No term is called"),
    ],
)
def test_a_bad_edit_names_its_cause_and_changes_nothing(workspace, edits, cause):
    with pytest.raises(InputError, match=cause):
        edit(workspace, "deal", **({"calendar": "NL"} | edits))
    assert len(list_contracts(workspace, "deal")) == 1
