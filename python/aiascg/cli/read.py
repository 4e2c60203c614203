"""`aiascg read`."""

import sys
from pathlib import Path
from typing import Any

import click

from aiascg.cli.common import echo, echo_json, place_options, reader_options, report_options
from aiascg.cli.review_view import coverage_line, form_option, print_review
from aiascg.model.errors import InputError
from aiascg.model.text import Lang


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@form_option
@reader_options
@place_options
@report_options
def read(file: Path, forms: tuple[str, ...], lang: Lang, as_json: bool, **options: Any) -> None:
    """Read a contract, or a folder of them, without a workspace.

    FILE is .txt, .md, .docx or a PDF with text. For a folder, it prints one line for each file.
    """
    from aiascg.workflow import reading

    options |= {"lang": lang, "hml": "hml" in forms}
    if file.is_dir():
        _read_folder(file, as_json, options)
    elif as_json:
        echo_json(reading.read(file, **options))
    else:
        print_review(reading.read(file, **options), lang, forms)


def _read_folder(folder: Path, as_json: bool, options: dict[str, Any]) -> None:
    """One bad file does not stop the others."""
    import msgspec

    from aiascg.workflow import reading

    lang, results, refused = options["lang"], [], False
    for path in reading.contracts_in(folder):
        try:
            review = reading.read(path, **options)
        except InputError as error:
            refused = True
            results.append({"file": str(path), "error": {"code": error.code, "message": error.message[lang]}})
            echo(f"{path}: {error.message[lang]}", err=True)
            continue
        if as_json:
            results.append({"file": str(path)} | msgspec.to_builtins(review))
        else:
            echo(f"{path}: {coverage_line(review.coverage, lang)}")
    if as_json:
        echo_json(results)
    if refused:
        sys.exit(2)
