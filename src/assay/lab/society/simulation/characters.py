"""The habits of a simulated citizen, and the invented topics of a simulated lab."""

from dataclasses import dataclass
from datetime import timedelta
from random import Random

from assay.lab import rules
from assay.lab.society.surroundings import Trend

_SLOW, _COPYCATS, _FORGERS, _QUITTERS = 0.1, 0.2, 0.1, 0.1  # shares of all citizens
_LATE_IF_SLOW, _ABSENT = 0.6, 0.01  # chances for each job
_SUBJECTS: dict[rules.Category, tuple[str, ...]] = {
    "living": ("Grocery prices", "Heating bills", "Bicycle repairs", "School lunches", "Laundry costs"),
    "social": ("Night buses", "Empty shops", "Rent arrears", "Library hours", "Waiting lists"),
    "tech": ("Solar roofs", "Smart meters", "Delivery robots", "Rural broadband", "Heat pumps"),
    "deep": ("River floods", "Soil erosion", "Bird migration", "Old trade routes", "Well water"),
    "creative": ("A winter tale", "A ghost story", "A harbour ballad"),
}
_TOWN_STARTS = ("Alder", "Bram", "Cinder", "Dun", "Elder", "Fen", "Gorse", "Hazel", "Isling", "Juniper")
_TOWN_ENDS = ("combe", "hithe", "mere", "stow", "wick", "holme")


@dataclass(frozen=True, kw_only=True)
class Character:
    """How a citizen works. Nothing in the lab's rules can see this."""

    care: float  # from 0 to 1
    is_slow: bool
    copies: bool
    forges: bool
    quits: bool

    def time_for_a_job(self, luck: Random) -> timedelta:
        """A few hours as a rule; sometimes enough for a warning, and rarely for an eviction."""
        if luck.random() < _ABSENT:
            return timedelta(hours=luck.uniform(50, 100))
        is_late = self.is_slow and luck.random() < _LATE_IF_SLOW
        return timedelta(hours=luck.uniform(28, 46) if is_late else luck.uniform(1, 14))


def invent_character(luck: Random) -> Character:
    """Each habit is drawn on its own."""
    return Character(
        care=luck.random(),
        is_slow=luck.random() < _SLOW,
        copies=luck.random() < _COPYCATS,
        forges=luck.random() < _FORGERS,
        quits=luck.random() < _QUITTERS,
    )


def invent_trend(luck: Random) -> Trend:
    """A subject in a town that does not exist."""
    category, subject = luck.choice([(name, it) for name, subjects in _SUBJECTS.items() for it in subjects])
    town = luck.choice(_TOWN_STARTS) + luck.choice(_TOWN_ENDS)
    return Trend(title=f"{subject} in {town}", category=category, origin="feed")
