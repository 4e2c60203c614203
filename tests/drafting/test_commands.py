import json
import sys

import pytest

from aiascg.workflow.showing import list_contracts, show
from tests.support.workspaces import run


def test_show_prints_each_step(workspace, deal):
    def shown(*options):
        return run("show", "deal", "1", *options, workspace=workspace).stdout

    assert "The Seller shall deliver the goods" in shown("--form", "hnl")
    assert "party:Seller | shall | deliver" in shown("--form", "hml")
    assert "by: 2027-04-20" in shown("--form", "mnl")
    assert "【卖方】应最迟于2027年4月20日" in shown("--lang", "zh")


def test_a_draft_is_named_after_its_file_but_never_revised_by_that(workspace, contract):
    contract = contract.rename(contract.with_name("Sale (final).txt"))
    assert [run("draft", contract, workspace=workspace).exit_code for _ in range(2)] == [0, 2]
    assert run("list", workspace=workspace).stdout.split()[::4] == ["Sale-final@1", "draft"]


def test_mere_prose_can_be_left_out(workspace, deal):
    assert [
        "Singapore" in run("show", "deal", *more, workspace=workspace).stdout.partition("\n\n")[2]
        for more in ([], ["--terms"])
    ] == [1, 0]


def test_questions_are_answered_at_a_prompt(workspace, deal):
    result = run("edit", "deal", workspace=workspace, input="soon\n2027-04-03\n\n")
    assert "“soon” does not answer" in result.stderr
    assert (result.exit_code, show(workspace, "deal").questions) == (0, ())


def test_a_clause_is_rewritten_in_an_editor(workspace, deal, tmp_path):
    editor = tmp_path / "editor.py"
    editor.write_text(
        "import pathlib, sys\nfile = pathlib.Path(sys.argv[1])\n"
        "file.write_text(file.read_text().replace('10 days', '15 days'))"
    )
    result = run("edit", "deal", workspace=workspace, input="\n2\n\n", env={"VISUAL": f"{sys.executable} {editor}"})
    assert "the deadline moves from 10 to 15 days" in result.stdout


def test_a_chosen_sense_changes_the_reading_and_is_remembered(workspace, contract):
    contract.write_text("1. The Seller shall send the order to the Buyer by 20 April 2027.")
    run("draft", contract, "--name", "first", workspace=workspace)
    (clause,) = show(workspace, "first", hml=True, clauses=["1"]).clauses
    other = next(word for word in clause.hml if word.text == "order").senses[1]
    run("edit", "first", "--sense", f"order={other.iid}", workspace=workspace)
    run("draft", contract, "--name", "second", workspace=workspace)
    for name in ("first", "second"):
        assert f"【{other.zh}】" in run("show", name, "--lang", "zh", workspace=workspace).stdout


@pytest.mark.parametrize("content", [None, b"", b"\x00\x01\x02\xff" * 64])
def test_a_missing_empty_or_binary_file_makes_no_draft(workspace, tmp_path, content):
    if content is not None:
        (tmp_path / "bad.txt").write_bytes(content)
    result = run("draft", tmp_path / "bad.txt", "--name", "deal", workspace=workspace)
    assert (result.exit_code, list_contracts(workspace)) == (2, [])
    assert "bad.txt" in result.stderr


def test_an_error_comes_in_the_language_asked_for(workspace, deal):
    assert "是否指“deal”" in run("show", "dael", "--lang", "zh", workspace=workspace).stderr


def test_read_needs_no_workspace(contract, tmp_path):
    report = json.loads(run("read", contract, "--json", workspace=tmp_path / "absent").stdout)
    assert report["title"] == "SALE AGREEMENT"
    assert [party["name"] for party in report["parties"]] == ["Alder Mills Ltd", "Birch Foods B.V."]
    assert report["clauses"][1]["id"] == "1"
    assert report["clauses"][1]["text"].startswith("The Seller shall deliver")
    assert not (tmp_path / "absent").exists()


def test_one_bad_file_in_a_folder_stops_no_other(contract, tmp_path):
    (tmp_path / "empty.txt").touch()
    (tmp_path / "~$lock.docx").touch()
    result = run("read", tmp_path, "--json")
    empty, sale = json.loads(result.stdout)
    assert (result.exit_code, "error" in empty, sale["title"]) == (2, True, "SALE AGREEMENT")


def test_a_contracts_text_cannot_steer_the_terminal(contract):
    contract.write_text(contract.read_text().replace("goods", "goods \u202e"))
    assert "\u202e" not in run("read", contract).stdout
