import csv
import json

import pytest

from aiascg.codic import Dictionary, Tagger
from aiascg.model.errors import InputError
from aiascg.workflow import concepts
from tests.support.workspaces import make_workspace, run

GLOSSARY = 'en,zh,pos,definition\ngarlic flake; garlic slice,蒜片,,"dried, sliced garlic"\nfumigate,熏蒸,verb,\n'


@pytest.fixture
def workspace(tmp_path):
    with make_workspace(tmp_path / "workspace") as opened:
        yield opened


def imported(workspace, text, encoding="utf-8"):
    file = workspace.path.parent / "glossary.csv"
    file.write_bytes(text.encode(encoding))
    return concepts.import_glossary(workspace, file)


def pairs(workspace):
    return [(concept.en[0], concept.zh[0]) for concept in concepts.own_concepts(workspace)]


def tagged(workspace, text, lang):
    return Tagger(concepts.dictionary(workspace), lang, corrections=concepts.corrections(workspace)).tag(text)


def test_a_users_concept_is_read_in_both_languages(workspace):
    concept = concepts.add_concept(workspace, "garlic flake", "脱水蒜片")
    assert tagged(workspace, "Garlic Flakes", "en")[0].concept == concept.iid == "user:noun:garlic-flake"
    assert tagged(workspace, "交付脱水蒜片", "zh")[1].concept == concept.iid
    assert Dictionary.core().get(concept.iid) is None


def test_a_users_unit_makes_quantities(workspace):
    concept = concepts.add_concept(workspace, "bale", "捆", pos="unit")
    assert tagged(workspace, "40 bales", "en")[0].value.unit == concept.iid


def test_rewording_a_core_concept_keeps_its_iid(workspace):
    concepts.add_concept(workspace, "ship", "发运", pos="verb")
    entry = concepts.dictionary(workspace).find("ship", "en", "verb")
    assert (entry.id, entry.zh) == ("ship.v", "发运")
    concepts.remove_concept(workspace, "ship.v")
    assert concepts.dictionary(workspace).entry("ship.v").zh == "装运"


def test_a_core_name_gives_way_and_keeps_its_meaning(workspace):
    own = concepts.add_concept(workspace, "interest", "股东权益")
    dictionary = concepts.dictionary(workspace)
    assert dictionary.find("interest", "en").id == own.iid
    assert (dictionary.entry("interest.n").en, dictionary.entry("interest.n").zh) == ("interest (general)", "利息")


@pytest.mark.parametrize(
    ("en", "zh", "options", "code"),
    [
        ("garlic chip", "蒜片", {}, "shared_wording"),
        ("garlic flake", "蒜粒", {}, "concept_exists"),
        ("pay", "熏蒸", {"pos": "verb"}, "shared_wording"),
        ("蒜粒", "granule", {}, "bad_wording"),
        ("a [b]", "乙", {}, "bad_wording"),
        (" ", "乙", {}, "no_wording"),
        ("dry", "烘干", {"pos": "verbb"}, "bad_pos"),
        ("dry", "烘干", {"pos": "verb", "cases": ["dative"]}, "bad_case"),
    ],
)
def test_a_bad_concept_is_refused(workspace, en, zh, options, code):
    concepts.add_concept(workspace, "garlic flake", "蒜片")
    with pytest.raises(InputError) as refusal:
        concepts.add_concept(workspace, en, zh, **options)
    assert refusal.value.code == code
    assert pairs(workspace) == [("garlic flake", "蒜片")]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (GLOSSARY, "utf-8"),
        (GLOSSARY.replace("\n", "\r\n"), "utf-8-sig"),
        ("术语表,,\n\n中文,英文,词性\n蒜片,garlic flake,名词\n,,\n熏蒸,fumigate,动词\n", "gb18030"),
        ("sep=;\nEnglish;Chinese;POS\ngarlic flake;蒜片\nfumigate;熏蒸;V\n", "utf-8"),
        ("en\tzh\tpos\tnotes\ngarlic flake\t蒜片\t\tx\nfumigate\t熏蒸\tverb\n", "utf-16"),
        ("蒜片,garlic flake\n熏蒸,fumigate\n蒜片,garlic flake\n", "utf-8"),
    ],
)
def test_a_glossary_imports_however_it_was_saved(workspace, text, encoding):
    assert imported(workspace, text, encoding).added == 2
    assert sorted(pairs(workspace)) == [("fumigate", "熏蒸"), ("garlic flake", "蒜片")]
    assert imported(workspace, text, encoding) == concepts.GlossaryImport(0, 0, 2)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("bale,\n", "line 4: The Chinese wording is missing"),
        ("bale,捆,noun,a bundle, tied\n", "line 4: The row does not fit"),
        ('bale,捆,noun,"a bundle\nsack,麻袋,noun,\n', "line 5: This is not CSV"),
        ("garlic flake,蒜粒\n", "line 4: Line 2 has"),
        ("garlic chip,蒜片\n", "would both read “蒜片”"),
    ],
)
def test_a_bad_row_imports_nothing(workspace, rows, message):
    with pytest.raises(InputError, match=message):
        imported(workspace, GLOSSARY + rows)
    assert pairs(workspace) == []


def test_an_export_is_text_in_a_spreadsheet_and_imports_unchanged(workspace, tmp_path):
    concepts.add_concept(workspace, ["=1+1", "a;b"], "@蒜", definition="-2+3")
    concepts.add_concept(workspace, "3-1", "'007", definition='a "quoted", word')
    concepts.export_glossary(workspace, tmp_path / "out.csv", with_core=True)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert all(cell[0].isalpha() or cell[0] == "'" for row in csv.reader(file) for cell in row if cell)
    with make_workspace(tmp_path / "other") as other:
        assert concepts.import_glossary(other, tmp_path / "out.csv").added == 2
        assert concepts.own_concepts(other) == concepts.own_concepts(workspace)


def test_the_workspace_remembers_and_forgets_corrections(workspace):
    concepts.remember_split(workspace, "质保｜金額")
    concepts.remember_sense(workspace, "Deposit", "质保金")
    with make_workspace(workspace.path) as reopened:
        assert [token.text for token in tagged(reopened, "质保金额", "zh")] == ["质保", "金额"]
        assert tagged(reopened, "the tenant's deposit", "en")[-1].concept == "retention-money.n"
        concepts.forget_correction(reopened, "deposit")
        assert tagged(reopened, "the tenant's deposit", "en")[-1].concept == "security-deposit.n"


def test_a_bad_correction_is_refused_with_the_choices(workspace):
    with pytest.raises(InputError, match="earnest-money"):
        concepts.remember_sense(workspace, "deposit", "wrong")
    with pytest.raises(InputError, match="between them"):
        concepts.remember_split(workspace, "质保||金")


def test_the_commands(workspace, tmp_path):
    def codic(*args):
        return run("codic", *args, workspace=workspace)

    assert "forfeited" in codic("lookup", "定金").output
    assert "unreviewed" in codic("lookup", "giraffe").output
    assert json.loads(codic("lookup", "bill", "of", "lading", "--json").output)["senses"][0]["zh"][0] == "提单"
    assert codic("add", "--en", "garlic flake", "--zh", "蒜片").exit_code == 0
    assert codic("export", tmp_path / "out.csv").exit_code == 0
    assert codic("remove", "user:noun:garlic-flake").exit_code == 0
    assert "1 added" in codic("import", tmp_path / "out.csv").output
    assert "蒜片" in codic("list").output
    refused = codic("lookup", "demurage")
    assert refused.exit_code == 2 and "demurrage" in refused.output
    assert codic("forget", "deposit").exit_code == 2
