import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from aiascg.checks.codes import CODES
from aiascg.model.errors import ConflictError, InputError, NotFoundError
from aiascg.workflow import checking, drafting
from aiascg.workflow.signing import sign
from aiascg.workspace import agreements
from tests.support.agreements import SALE, drafted
from tests.support.findings import contract, report
from tests.support.services import ROOT
from tests.support.workspaces import PASSPHRASE, make_workspace, run

FAULTY = "The Supplier shall deliver the Goods by 31 June 2027."
DEAL = (
    "The Supplier shall deliver the Goods to the Customer by 1 June 2027.",
    "The Customer shall pay the Supplier USD 5,000 within 10 days of delivery.",
    "The Supplier shall not assign this Agreement.",
    "The Customer may terminate this Agreement on 30 days' notice.",
    "Each party shall comply with the law.",
)


def saved(folder, *passages, name="contract.txt"):
    path = Path(folder, name)
    path.write_text(contract(*passages), encoding="utf-8")
    return path


def test_a_file_needs_no_workspace_and_an_error_is_exit_status_1(tmp_path):
    result = run("check", str(saved(tmp_path, FAULTY)), workspace=tmp_path / "none")
    lines = result.output.splitlines()
    assert (result.exit_code, lines[0]) == (1, "error[no_such_date]: “31 June 2027” is not a date of the calendar.")
    assert lines[2][lines[3].index("^") : len(lines[3])] == "31 June 2027"
    assert not (tmp_path / "none").exists()
    assert run("check", str(saved(tmp_path, *DEAL)), workspace=tmp_path / "none").exit_code == 0
    assert run("check", str(tmp_path / "missing.txt"), workspace=tmp_path / "none").exit_code == 2


def test_json_gives_exact_spans_and_both_languages(tmp_path):
    result = run("check", str(saved(tmp_path, "乙方应于2027年2月30日前交货。")), "--json", workspace=tmp_path / "none")
    found = json.loads(result.output)
    (finding,) = found["findings"]
    assert [found["text"][span["start"] : span["end"]] for span in finding["spans"]] == ["2027年2月30日"]
    assert (finding["clauses"], sorted(finding["message"])) == (["1"], ["en", "zh"])


def test_a_folder_gets_a_line_for_each_file(tmp_path):
    saved(tmp_path, FAULTY, name="a.txt")
    saved(tmp_path, *DEAL, name="b.txt")
    result = run("check", str(tmp_path), workspace=tmp_path / "none")
    assert [line.rpartition(": ")[2] for line in result.output.splitlines()] == ["1 error", "no open findings"]
    assert result.exit_code == 1


def test_a_dismissal_outlives_renumbering_but_not_an_edit_to_its_words(tmp_path):
    with make_workspace(tmp_path / "w") as workspace:
        drafting.draft(workspace, saved(tmp_path, FAULTY), name="deal")
        (finding,) = checking.check(workspace, "deal").findings
        with pytest.raises(InputError, match="Say why"):
            checking.dismiss(workspace, "deal", finding.id, " ")
        with pytest.raises(NotFoundError):
            checking.dismiss(workspace, "deal", "no_such_date-0", "A slip.")
        with pytest.raises(ConflictError):
            checking.dismiss(workspace, "deal", finding.id, "A slip.", base=7)
        result = run("check", "deal", "--dismiss", finding.id, "--reason", "Means 30 June.", workspace=workspace.path)
        assert (result.exit_code, result.output.splitlines()[-1]) == (0, "deal: no open findings; 1 dismissed")

        drafting.draft(workspace, saved(tmp_path, DEAL[2], FAULTY), name="deal")
        assert [one.dismissed for one in checking.check(workspace, "deal").findings] == ["Means 30 June."]
        assert checking.reopen(workspace, "deal", finding.id).counts.errors == 1
        checking.dismiss(workspace, "deal", finding.id, "Means 30 June.")
        drafting.draft(workspace, saved(tmp_path, FAULTY.replace("June", "April")), name="deal")
        assert checking.check(workspace, "deal").counts.errors == 1


def test_a_dismissal_voids_no_signature(tmp_path):
    with make_workspace(tmp_path) as workspace:
        drafted(workspace, SALE + "+ [Choice]: [Seller] may ship [saffron].\n")
        sign(workspace, "deal", "seller", passphrase=PASSPHRASE)
        before = checking.check(workspace, "deal")
        assert checking.dismiss(workspace, "deal", before.findings[0].id, "Meant.").revision == before.revision + 1
        with workspace.store.read() as db:
            assert len(agreements.signers(db, "deal")) == 1


def test_fairness_counts_who_owes_whom():
    fairness = report(*DEAL).fairness
    counts = [(p.party.en, p.duties, p.prohibitions, p.permissions + p.powers) for p in fairness.parties]
    assert (counts, fairness.shared) == ([("Supplier", 1, 1, 0), ("Customer", 1, 0, 1)], 1)
    assert [(edge.bearer.en, edge.clauses) for edge in fairness.debts] == [
        ("Supplier", ("1", "3")),
        ("Customer", ("2",)),
    ]
    assert [stake.money.value for stake in fairness.parties[1].sums] == [5000]
    assert [(item.topic, item.party.en) for item in fairness.one_sided] == [
        ("terminate", "Customer"),
        ("assign", "Supplier"),
    ]
    mutual = report(*DEAL, "The Supplier may terminate this Agreement if the Customer is insolvent.").fairness
    assert [item.topic for item in mutual.one_sided] == ["assign"]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_graph_keeps_a_name_as_text(tmp_path, lang):
    path = tmp_path / "contract.txt"
    path.write_text(contract(*DEAL).replace("Supplier", "S&P"), encoding="utf-8")
    run("check", str(path), "--svg", str(tmp_path / "graph.svg"), "--lang", lang, workspace=tmp_path / "none")
    picture = ElementTree.parse(tmp_path / "graph.svg")
    assert "S&P" in [node.text for node in picture.iterfind(".//{*}text")]
    assert len(picture.findall(".//{*}polygon")) == 2


def test_every_code_is_documented():
    page = (ROOT / "docs" / "checks.md").read_text(encoding="utf-8")
    assert [code for code, kind in CODES.items() if f"| `{code}` | {kind.severity}" not in page] == []
