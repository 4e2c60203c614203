import re
import subprocess
import sys
from pathlib import Path

from aiascg.readings import parse

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "readings.md").read_text("utf-8").partition("## Reference")[0]


def test_the_reference_is_current():
    script = ROOT / "scripts" / "build_readings_reference.py"
    result = subprocess.run([sys.executable, script, "--check"], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr


def test_the_guides_readings_parse():
    lines = re.findall(r"(?m)(?:^|`)([\d.]+ (?:\[|【|For each)[^`\n]*[.。])(?:$|` \|$)", GUIDE)
    assert len(parse("\n".join(lines)).items) == len(lines) > 8


def test_the_guides_python_runs():
    (code,) = re.findall(r"(?s)```python\n(.*?)```", GUIDE)
    exec(code, {})
