"""The results as a Markdown table and a plot. The first result is the baseline."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from workers.evaluation.metrics import ROUGE, Difference
from workers.evaluation.results import Result

_COLUMNS = (
    ("Key facts", "key_facts", "{:.0f}%"),
    ("Superseded", "superseded", "{}"),
    ("Words", "words", "{:.0f}"),
    ("Repetition", "repetition", "{:.1f}%"),
    ("New wording", "new_wording", "{:.1f}%"),
    ("Rewritten", "rewritten", "{:.0f}%"),
    ("Also in extract", "in_extractive", "{:.0f}%"),
    ("Fell back", "fell_back", "{:.1f}%"),
    ("Seconds", "seconds", "{:.2f}"),
    ("Peak MiB", "peak_megabytes", "{:,.0f}"),
    ("Failed", "failed", "{}"),
)
_ONLY_IN_SOME_SETS = ("key_facts", "superseded")


def table(results: Sequence[Result], measured_only: bool = False) -> str:
    measured = {name for _, name, _ in _COLUMNS if any(getattr(one, name) is not None for one in results)}
    columns = [c for c in _COLUMNS if c[1] in measured or not (measured_only or c[1] in _ONLY_IN_SOME_SETS)]
    headings = ["Method", *ROUGE.values(), *(heading for heading, _, _ in columns)]
    rows = [headings, ["---", *["---:"] * (len(headings) - 1)]]
    for result in results:
        scores = [
            f"{mean(scores):.1f}" + ("" if result is results[0] else _in_brackets(gain))
            for scores, gain in zip(result.scores, result.gains_over(results[0]), strict=True)
        ]
        others = [
            "–" if (v := getattr(result, name)) is None else form.format(v) for _, name, form in columns
        ]
        rows.append([result.name, *scores, *others])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "| " + " | ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) + " |"
        for row in rows
    )


def _in_brackets(gain: Difference) -> str:
    return f" ({gain.mean:+.1f})" if gain.margin is None else f" ({gain.mean:+.1f} ± {gain.margin:.1f})"


def plot(results: Sequence[Result], title: str, path: Path) -> None:
    from matplotlib.figure import Figure  # draws with Agg, so it needs no display

    figure = Figure(figsize=(13, 1.6 + 0.4 * len(results)), layout="constrained")
    *score_axes, gain_axes = figure.subplots(1, len(ROUGE) + 1, sharey=True, width_ratios=[1, 1, 1, 1.6])
    names = [result.name for result in results]
    colours = ["tab:gray", *["tab:blue"] * (len(results) - 1)]
    for kind, (axes, label) in enumerate(zip(score_axes, ROUGE.values(), strict=True)):
        bars = axes.barh(names, [mean(result.scores[kind]) for result in results], color=colours)
        axes.bar_label(bars, fmt="%.1f", padding=3)
        axes.margins(x=0.2)
        axes.set_xlabel(f"{label} F1")
    for result in results[1:]:
        gain = result.gains_over(results[0])[0]
        gain_axes.errorbar([gain.mean], [result.name], xerr=gain.margin, fmt="o", capsize=3, color="tab:blue")
    gain_axes.axvline(0, color="tab:gray", linewidth=1)
    gain_axes.set_xlabel(f"ROUGE-1 gain over {names[0]}, 95% interval")
    gain_axes.invert_yaxis()
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    figure.suptitle(title, parse_math=False)
    figure.savefig(path, dpi=130)
