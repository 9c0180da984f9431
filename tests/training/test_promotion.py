import shutil

import pytest

from newsloom.errors import InputError
from newsloom.extractor.bundle import Bundle
from newsloom.extractor.registry import champion_version, fetch_champion
from newsloom.llm.model import Engine
from newsloom.ranker import Ranker
from tests.stories import row_of, stories
from training.release.champions import promote
from training.release.promotion import consider_challenger
from training.revisions import untrained_revision
from training.tracking import Tracker

BLIND = Ranker({})


def challenge(workspace, ranker):
    ranker.save(workspace.root / "ranker")
    shutil.rmtree(workspace.output("challenger"), ignore_errors=True)
    Bundle(workspace.root / "ranker", None, {}).save(workspace.output("challenger"))
    return consider_challenger(workspace, Engine())


def test_the_alias_moves_only_for_a_gain_on_validation_sites(workspace, label):
    label()
    tracker = Tracker(workspace)
    assert untrained_revision(workspace)
    worse, equal = challenge(workspace, BLIND), challenge(workspace, Ranker.shipped())
    assert (worse.promoted, equal.promoted, champion_version(tracker.client)) == (False, False, "1")
    assert "scores 0.0 on 4 validation pages" in worse.reason
    assert not untrained_revision(workspace)

    promote(tracker.client, worse.version)
    assert not Ranker.load(Bundle.load(fetch_champion(workspace)).ranker).forests
    better = challenge(workspace, Ranker.shipped())
    assert (better.promoted, champion_version(tracker.client)) == (True, better.version)


def test_without_validation_sites_promotion_waits_for_the_user(workspace, label):
    label([row_of(page) for page in stories(validation=0)])
    decision = challenge(workspace, Ranker.shipped())
    assert not decision.promoted
    assert "newsloom promote 2" in decision.reason
    with pytest.raises(InputError, match="no version 9"):
        promote(Tracker(workspace).client, "9")


def test_sites_that_a_ranker_learnt_from_cannot_judge_it(workspace, label):
    label()
    seen = frozenset(page.snapshot.digest[:12] for page in stories(each=1))
    decision = challenge(workspace, Ranker(Ranker.shipped().forests, seen=seen))
    assert not decision.promoted
    assert "trained on the 2 validation sites" in decision.reason
