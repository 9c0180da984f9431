"""The rule by which a challenger takes the champion's place."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from evaluation.scores import Judgement, summarise
from training.split.held_back import FEWEST_TO_HOLD_BACK_FROM


@dataclass(frozen=True)
class Trial:
    """Both bundles' answers to the same pages. Without pages it is false."""

    champion: Sequence[Judgement]
    challenger: Sequence[Judgement]

    def __len__(self) -> int:
        return len(self.champion)

    @property
    def scores(self) -> dict[str, float]:
        """Rounded, so that equal marks in another order are a tie."""
        return {role: round(summarise(judgements)["accuracy"], 6) for role, judgements in vars(self).items()}

    @property
    def gain(self) -> float:
        return self.scores["challenger"] - self.scores["champion"] if self else 0

    @property
    def leaves_room(self) -> bool:
        return any(not all(judgement.right.values()) for judgement in self.champion)


@dataclass(frozen=True)
class Contest:
    new_corrections: Trial
    """Held back, and made since the last round."""
    earlier_corrections: Trial
    validation: Trial

    def outcome(self) -> tuple[bool, str]:
        """Whether the challenger is the better, and why."""
        if self.validation.gain < 0:
            return False, "it is worse on the validation sites"
        if broken := self._broken_sites():
            return False, f"it is worse on the held-back corrections of {', '.join(broken)}"
        # Corrections that the champion gets right, or that have had their round, would otherwise block for ever.
        if self.new_corrections.leaves_room:
            gains = self.new_corrections.gain > 0
            return gains, f"it {'gains' if gains else 'does not gain'} on the held-back corrections"
        if self.earlier_corrections.gain > 0:
            return True, "it gains on the held-back corrections"
        if self.validation.gain > 0:
            return True, "it gains on the validation sites"
        if self.new_corrections:
            return False, "it gains nothing, and the champion is right on the held-back corrections"
        needed = f"{FEWEST_TO_HOLD_BACK_FROM} new corrections of it, with a page that the champion has not trained on"
        return False, f"it shows no gain (checking a site's fix takes {needed})"

    def figures(self) -> list[str]:
        pages = {
            "held-back correction": self.new_corrections,
            "earlier held-back correction": self.earlier_corrections,
            "validation page": self.validation,
        }
        told = "It scores {challenger:.1f} on {} {}, and the champion {champion:.1f}."
        return [
            told.format(len(trial), name + "s" * (len(trial) > 1), **trial.scores)
            for name, trial in pages.items()
            if trial
        ]

    def _broken_sites(self) -> list[str]:
        """Those that are worse, by a field on half of their pages. Among many sites, one slip is to be expected."""
        pages, lost = Counter[str](), defaultdict[str, Counter[str]](Counter)
        for trial in (self.new_corrections, self.earlier_corrections):
            for before, after in zip(trial.champion, trial.challenger, strict=True):
                pages[before.site] += 1
                lost[before.site].update({field: right - after.right[field] for field, right in before.right.items()})
        return [site for site, net in sorted(lost.items()) if net.total() > 0 and 2 * max(net.values()) >= pages[site]]
