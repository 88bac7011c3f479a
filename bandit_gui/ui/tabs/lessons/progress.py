"""Which steps the student has done, between launches."""

from bandit_gui.lessons.lesson import lessons
from bandit_gui.ui.preferences import recall, remember, remember_work


def done_steps(name: str) -> set[int]:
    """Their places, from 0."""
    listed = recall(f"lessons/{name}/done", "").split()
    return {place for place in range(len(lessons()[name].steps)) if str(place + 1) in listed}


def mark_done(name: str, place: int) -> None:
    remember("lessons/latest", name)
    remember_work(
        f"lessons/{name}/done", " ".join(str(each + 1) for each in sorted(done_steps(name) | {place}))
    )


def first_open_step(name: str) -> int | None:
    return min(set(range(len(lessons()[name].steps))) - done_steps(name), default=None)


def next_lesson() -> str | None:
    """The one that was last worked on, or else the first unfinished one after it."""
    names, latest = list(lessons()), recall("lessons/latest", "")
    begun = list(filter(done_steps, names))
    start = names.index(latest if latest in begun else begun[0]) if begun else 0
    return next((name for name in names[start:] + names[:start] if first_open_step(name) is not None), None)


def forget_progress() -> None:
    for name in lessons():
        remember_work(f"lessons/{name}/done", "")
