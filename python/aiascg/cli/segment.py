"""`aiascg segment` and `aiascg spin`."""

import sys
from pathlib import Path
from typing import Any, BinaryIO

import click

from aiascg.cli.common import echo, echo_json

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
COUNT = click.IntRange(min=1)
POSITIVE = click.FloatRange(min=0, min_open=True)
BERT_ONLY = ("pretrained", "layers", "length", "batch", "patience", "decay")

language_option = click.option(
    "--lang", type=click.Choice(["zh", "ja", "ko", "th"]), default="zh", show_default=True, help="The text's language."
)
model_option = click.option("--model", type=FOLDER, help="A folder from `spin train`, in place of the shipped model.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
@language_option
@model_option
def segment(file: BinaryIO, lang: str, model: Path | None) -> None:
    """Print each line of FILE, or of standard input, with spaces between its words."""
    from aiascg.workflow.segmenting import spaced_text

    for lines in spaced_text(file.read(), getattr(file, "name", "<stdin>"), lang, model=model):
        if sys.stdout.isatty():
            echo(lines.removesuffix("\n"))
        else:
            click.echo(lines.encode(), nl=False)


@click.group()
def spin() -> None:
    """Train and score word segmentation models."""


@spin.command()
@click.argument("corpora", metavar="CORPUS...", type=FILE, nargs=-1, required=True)
@click.option("--out", "folder", type=FOLDER, required=True, help="The folder for the model.")
@language_option
@click.option("--dev", type=FILE, help="A corpus that scores each epoch (default: the last twentieth, held out).")
@click.option("--encoder", type=click.Choice(["ngram", "bert"]), default="ngram", show_default=True)
@click.option("--epochs", type=COUNT, help="Passes over the corpus (default: 12 for ngram, 15 for bert).")
@click.option("--minutes", type=POSITIVE, help="Finish after this long, even within an epoch.")
@click.option("--learning-rate", type=POSITIVE, help="Default: 0.004 for ngram, 5e-5 for bert.")
@click.option("--seed", type=click.IntRange(0, 2**32), help="Default: 0.")
@click.option("--words", type=FILE, multiple=True, help="ngram: a list with `word [count] [tag]` on each line.")
@click.option("--pretrained", metavar="NAME|DIR", help="bert: the encoder (default: google-bert/bert-base-chinese).")
@click.option("--layers", type=COUNT, help="bert: keep only its first N layers.")
@click.option("--length", type=click.IntRange(min=8), help="bert: tokens in a window (default: 128).")
@click.option("--batch", type=COUNT, help="bert: windows in a step (default: 32).")
@click.option("--patience", type=COUNT, help="bert: stop after this many epochs without gain (default: 3).")
@click.option("--decay", is_flag=True, default=None, help="bert: warm up, then slow to a stop; for short runs.")
@json_option
def train(
    corpora: tuple[Path, ...],
    folder: Path,
    lang: str,
    dev: Path | None,
    encoder: str,
    minutes: float | None,
    words: tuple[Path, ...],
    as_json: bool,
    **options: Any,
) -> None:
    """Train a model on corpora with spaces between words, or in CoNLL-U.

    If it is interrupted, the same command goes on from the last checkpoint.
    """
    from dataclasses import replace

    from aiascg.workflow.segmenting import BertSettings, NgramSettings, train_segmenter

    given = {name: value for name, value in options.items() if value is not None}
    if encoder == "ngram" and (misplaced := [name for name in BERT_ONLY if name in given]):
        raise click.UsageError(f"--{misplaced[0]} needs --encoder bert.")
    if encoder == "bert" and words:
        raise click.UsageError("--words needs --encoder ngram.")
    settings = BertSettings(**given) if encoder == "bert" else replace(NgramSettings.for_language(lang), **given)
    progress = train_segmenter(
        corpora, folder, lang, settings, dev=dev, word_lists=words, minutes=minutes, show_progress=True
    )
    if as_json:
        echo_json(progress)
    else:
        echo(
            f"The model is in {folder}. Word F1 on the development corpus: {max(progress.scores):.2f}. "
            f"Trained for {progress.steps / progress.steps_per_epoch:.3g} epochs in {progress.seconds:.0f} s "
            f"({progress.cpu_seconds:.0f} s of CPU time)."
        )


@spin.command()
@click.argument("gold", type=FILE)
@language_option
@model_option
@click.option("--known", type=FILE, help="The training corpus or its word list, for the recall of unseen words.")
@json_option
def evaluate(gold: Path, lang: str, model: Path | None, known: Path | None, as_json: bool) -> None:
    """Score a model on the segmented corpus GOLD."""
    from aiascg.workflow.segmenting import evaluate_segmenter

    score = evaluate_segmenter(gold, lang, model=model, known=known, show_progress=True)
    if as_json:
        echo_json(score)
        return
    echo(f"F1 {score.f1:.2f}, precision {score.precision:.2f}, recall {score.recall:.2f}, on {score.words:,} words")
    if score.unseen_recall is not None:
        echo(f"Unseen words: {score.unseen_rate:.2f}% of all, recall {score.unseen_recall:.2f}")
