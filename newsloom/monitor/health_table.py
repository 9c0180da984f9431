"""Sites' health as the rows and lines that the command and Dagster both show."""

from collections.abc import Iterable, Iterator

from newsloom.home import Home
from newsloom.monitor import review_queue
from newsloom.monitor.health import Health
from newsloom.monitor.responses import proposal_path
from newsloom.store.database import Database
from newsloom.store.sites import stored_sites
from newsloom.templates.site_file import site_files


def health_rows(healths: Iterable[Health]) -> list[dict[str, str]]:
    """Those with an alarm first."""
    return [_row(health) for health in sorted(healths, key=lambda health: not health.alarms)]


def advice(home: Home, healths: Iterable[Health]) -> Iterator[str]:
    """Each alarm, with what is ready for the user."""
    with Database(home) as database, database.reading() as connection:
        sites, alarmed = stored_sites(connection), [health for health in healths if health.alarms]
        files = site_files(home.sites) if alarmed else {}
        for health in alarmed:
            yield from (f"{health.site}: {alarm}" for alarm in health.alarms)
            if waiting := review_queue.waiting(connection, health.site):
                yield f"{health.site}: {len(waiting)} of its pages wait for review in `newsloom serve`"
            if (proposal := proposal_path(home, sites[health.site], files)).exists():
                yield f"{health.site}: a template is proposed; to use it, move {proposal} into {home.sites}"


def _row(health: Health) -> dict[str, str]:
    figures = health.figures
    return {
        "site": health.site,
        "state": "ALARM" if health.alarms else "ok",
        "crawled (UTC)": (figures["crawled_at"] or "")[:16].replace("T", " "),
        "new": "" if figures["new"] is None else str(figures["new"]),
        "yield": _percent(figures["yield"]),
        "missing": ", ".join(f"{name} {_percent(share)}" for name, share in figures["missing"].items() if share),
        **{name: _percent(figures[name]) for name in ("confidence", "template", "agreement")},
    }


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.0%}"
