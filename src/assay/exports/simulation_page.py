"""A simulation as a self-contained page, with plots."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from assay.exports.pages import render_page
from assay.lab.society.simulation.results import ReportPay, Simulation
from assay.messages import Language, say

_LEFT, _RIGHT, _TOP, _BOTTOM = 58, 385, 12, 205  # of the plotting area, in a picture of 400 by 250
_MOST_STEPS = 5
_QUALITY_BANDS = 10
_FEWEST_IN_A_BAND = 3

Point = tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class Plot:
    """A line and some dots, in the picture's own coordinates."""

    name: str
    line: list[Point]
    dots: list[Point]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def simulation_as_page(result: Simulation, language: Language) -> str:
    """Money supply, inequality, grades, and pay against quality."""
    paid = [(it.quality, it.pay) for it in result.rewards]
    return render_page(
        "simulation.html.j2",
        language,
        title=say("simulation.title", language),
        result=result,
        box=(_LEFT, _RIGHT, _BOTTOM),
        money=_plot("money", [(it.day, it.money_supply) for it in result.economy]),
        inequality=_plot("inequality", [(it.day, it.gini) for it in result.economy]),
        pay=_plot("pay", _mean_pay(result.rewards), paid),
    )


def _mean_pay(rewards: Sequence[ReportPay]) -> list[Point]:
    bands = defaultdict(list)
    for reward in rewards:
        bands[round(reward.quality * _QUALITY_BANDS)].append(reward)
    full = (band for _, band in sorted(bands.items()) if len(band) >= _FEWEST_IN_A_BAND)
    return [(fmean(it.quality for it in band), fmean(it.pay for it in band)) for band in full]


def _plot(name: str, line: Sequence[Point], dots: Sequence[Point] = ()) -> Plot:
    xs, ys = (_ticks(max((point[axis] for point in (*line, *dots)), default=0)) for axis in (0, 1))

    def place(x: float, y: float) -> Point:
        return round(_LEFT + (_RIGHT - _LEFT) * x / xs[-1], 1), round(
            _BOTTOM - (_BOTTOM - _TOP) * y / ys[-1], 1
        )

    return Plot(
        name=name,
        line=[place(*point) for point in line],
        dots=[place(*point) for point in dots],
        x_ticks=[(place(x, 0)[0], f"{x:,.10g}") for x in xs],
        y_ticks=[(place(0, y)[1], f"{y:,.10g}") for y in ys],
    )


def _ticks(most: float) -> list[float]:
    """Round numbers from zero to at least `most`."""
    most = most or 1
    unit = 10.0 ** math.floor(math.log10(most / _MOST_STEPS))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor * _MOST_STEPS >= most)
    return [step * index for index in range(math.ceil(round(most / step, 9)) + 1)]
