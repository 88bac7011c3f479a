"""All that the debrief says about a finished game, decided in one place so that it agrees with itself."""

import math
from dataclasses import dataclass, replace

import numpy as np

from bandit_gui.casino.game.deal import Contestant
from bandit_gui.casino.game.game import Game
from bandit_gui.casino.game.judging.habits import Habits
from bandit_gui.casino.game.judging.hindsight import on_the_best
from bandit_gui.casino.game.judging.rating import Grade, Ratings, Unrated, rate, rate_person
from bandit_gui.casino.game.judging.remarks import Habit, Luck, Place, Praise, Remark
from bandit_gui.casino.game.judging.turning import TurningPoint, turning_points
from bandit_gui.core.arrays import Array
from bandit_gui.core.progress import Progress, Reports

GOOD_SKILL, _GREAT_SKILL = 0.8, 0.95
_FAIR_SKILL, _CLEAR_LEAD = 0.5, 0.1
_MOSTLY = 0.6  # of the rated pulls must be sound, or many small slips would pass for good play
_GUESSING = (Habit.LEFT_UNTRIED, Habit.SETTLED_EARLY, Habit.TRUSTED_OLD_NEWS, Habit.STAYED_BEHIND)
_UNEARNED = (Luck.YOU_WERE_LUCKY, Luck.MIXED, Luck.NEITHER_PLAYED_WELL)


@dataclass(frozen=True)
class Judgement:
    ratings: Ratings
    headline: Remark
    verdict: Remark
    luck: Remark
    turning_points: list[TurningPoint]
    advice: Habit | Praise | Unrated  # what the advice is about
    hindsight: Remark

    @property
    def celebrates(self) -> bool:
        """First place, with good play and not by luck."""
        return self.headline.kind in (Place.WON, Place.TIED) and isinstance(self.verdict.kind, Praise)


@dataclass(frozen=True)
class _Form:
    """How well someone played."""

    player: Contestant
    skill: float
    is_fair: bool
    ratings: Ratings

    @classmethod
    def of(cls, player: Contestant, ratings: Ratings) -> "_Form | None":
        if (skill := ratings.skill) is None:
            return None
        return cls(player, skill, skill >= _FAIR_SKILL and ratings.sound_share > 0, ratings)


def judging(game: Game) -> Reports[Judgement]:
    yield Progress(0.0)
    deal, ratings = game.deal, rate_person(game)
    habits = Habits(ratings, game.you.paid, bool(deal.setup.change))
    is_best = deal.truth == deal.truth.max(axis=1, keepdims=True)
    habit = None if ratings.unrated else habits.dearest()
    verdict, yours = _verdict(ratings, habit), _Form.of(game.you, ratings)
    rivals = _rivals_to_compare(game)
    forms: list[_Form] = []
    for done, rival in enumerate(rivals if yours else (), 1):
        yield Progress(done / (len(rivals) + 1))
        forms += filter(None, [_Form.of(rival, rate(deal, rival))])
    luck = (
        _on_help(game)
        or _on_guess(game, verdict, is_best)
        or (yours and forms and _on_duel(game, yours, max(forms, key=lambda form: form.skill)))
        or _on_costs(game, rivals)
    )
    points = [] if ratings.unrated else turning_points(habits, isinstance(verdict.kind, Praise))
    is_near_perfect = isinstance(verdict.kind, Praise) and (ratings.skill or 0) >= _GREAT_SKILL
    advice = (habit if habit and not is_near_perfect else verdict).kind
    assert isinstance(advice, Habit | Praise | Unrated)
    headline = _headline(game, _kind_of_win(game, verdict, luck))
    looked_enough = isinstance(verdict.kind, Praise) and Habit.LEFT_UNTRIED not in habits.slips
    hindsight = on_the_best(game, is_best, looked_enough)
    yield Progress(1.0, Judgement(ratings, headline, verdict, luck, points, advice, hindsight))


def _verdict(ratings: Ratings, habit: Remark | None) -> Remark:
    if ratings.unrated:
        return Remark(ratings.unrated)
    sound, rated = int((ratings.grades == Grade.SOUND).sum()), int(ratings.counts.sum())
    if habit and ((ratings.skill or 0) < GOOD_SKILL or ratings.sound_share < _MOSTLY):
        return habit
    return Remark(Praise.PLAYED_WELL if habit else Praise.FLAWLESS, count=sound, out_of=rated)


def _kind_of_win(game: Game, verdict: Remark, luck: Remark) -> Place:
    """Luck is that of the payouts, and is named only if they were good and somebody's choices cost less."""
    if luck.kind is Luck.LUCKY_GUESS or verdict.kind is Unrated.LUCKY_START:
        return Place.WON_BY_GUESS
    if luck.kind not in _UNEARNED:
        return Place.WON
    was_lucky = _payout_luck(game) > 0 and _is_dearer(luck.gap, luck.other_gap)
    return Place.WON_BY_LUCK if was_lucky else Place.FIRST


def _is_dearer(regret: float, other: float) -> bool:
    return regret > other and not math.isclose(regret, other)


def _payout_luck(game: Game) -> float:
    return float((game.you.paid - game.deal.truth[np.arange(game.played), game.you.choices]).sum())


def _headline(game: Game, win: Place) -> Remark:
    place, players = game.standing()
    level = tuple(p.name for rank, p in game.ranking() if rank == place and p is not game.you)
    if players == 1:
        return Remark(Place.ALONE)
    if any(pull.by for pull in game.pulls):
        return Remark(Place.WITH_HELP, count=place, out_of=players)
    if place > 1 or (level and win is not Place.WON):
        kind = Place.JOINT if level else Place.PLACED
    else:
        kind = Place.TIED if level else win
    return Remark(kind, names=level, count=place, out_of=players)


def _rivals_to_compare(game: Game) -> list[Contestant]:
    """The winner; or, for a person who came first, everyone, as the best player need not be the runner-up."""
    rivals = [player for place, player in game.ranking() if place and player is not game.you]
    return rivals if game.standing()[0] == 1 else rivals[:1]


def _on_help(game: Game) -> Remark | None:
    helped = [pull.by for pull in game.pulls if pull.by]
    shared = Remark(Luck.SHARED, names=tuple(dict.fromkeys(helped)), count=len(helped), out_of=game.played)
    return shared if helped else None


def _on_guess(game: Game, verdict: Remark, is_best: Array) -> Remark | None:
    """Someone who did not look enough, and whose favourite was the best all the same."""
    pulls = np.bincount(game.you.choices)
    favourite = int(pulls.argmax())
    is_lucky = is_best[:, favourite].all() and not is_best.all() and pulls[favourite] > game.played / 2
    return Remark(Luck.LUCKY_GUESS, favourite) if is_lucky and verdict.kind in _GUESSING else None


def _on_duel(game: Game, yours: _Form, theirs: _Form) -> Remark:
    places = {player.name: place or 0 for place, player in game.ranking()}
    is_ahead = places[yours.player.name] <= places[theirs.player.name]
    winner, loser = (yours, theirs) if is_ahead else (theirs, yours)
    lead = winner.skill - loser.skill
    gap, other_gap = (game.deal.regret(each.player.choices) for each in (yours, theirs))
    # Who wins with the dearer choices has had the kinder payouts.
    needed_luck = _is_dearer(gap, other_gap) if is_ahead else _is_dearer(other_gap, gap)
    if not winner.is_fair and loser.skill < GOOD_SKILL and not (loser.is_fair and lead <= -_CLEAR_LEAD):
        kind = Luck.NEITHER_PLAYED_WELL
    elif abs(lead) < _CLEAR_LEAD:
        kind = Luck.EVENLY_MATCHED
    elif needed_luck and lead < 0:
        kind = Luck.YOU_WERE_LUCKY if is_ahead else Luck.RIVAL_WAS_LUCKY
    elif needed_luck or lead < 0:
        kind = Luck.MIXED
    else:
        kind = Luck.YOU_OUTPLAYED if is_ahead else Luck.YOU_WERE_OUTPLAYED
    names = (theirs.player.name,)
    told = Remark(
        kind, names=names, gap=gap, other_gap=other_gap, skill=yours.skill, other_skill=theirs.skill
    )
    hits = _lucky_hits(game, theirs)
    return replace(told, rival_guessed=True, count=hits, out_of=game.played) if hits else told


def _lucky_hits(game: Game, rival: _Form) -> int:
    """How often a rival chose the best, where its low skill would puzzle anyone who saw that. Else 0."""
    truth, player = game.deal.truth, rival.player
    is_best = truth == truth.max(axis=1, keepdims=True)
    hits = int(is_best[np.arange(game.played), player.choices].sum())
    if rival.is_fair or is_best.all() or hits <= game.played / 2:
        return 0
    habit = Habits(rival.ratings, player.paid, bool(game.deal.setup.change)).dearest()
    return hits if habit and habit.kind in _GUESSING else 0


def luckier_winner(game: Game) -> Remark | None:
    """For a ranking whose winner has more regret than someone below."""
    ranked = [(place, each.name, game.deal.regret(each.choices)) for place, each in game.ranking() if place]
    (_, winner, regret), below = ranked[0], [each for each in ranked if each[0] > 1]
    if not any(_is_dearer(regret, other) for _, _, other in below):
        return None
    return Remark(Luck.FIRST_DESPITE_REGRET, names=(winner,))


def _on_costs(game: Game, rivals: list[Contestant]) -> Remark:
    """Only the figures, where skill cannot be compared."""
    deal, choices = game.deal, game.you.choices
    for rival in rivals[:1]:
        return Remark(
            Luck.COSTS, names=(rival.name,), gap=deal.regret(choices), other_gap=deal.regret(rival.choices)
        )
    luck = _payout_luck(game)
    return Remark(Luck.GOOD_PAYOUTS if luck > 0 else Luck.POOR_PAYOUTS if luck else Luck.NONE, gap=luck)
