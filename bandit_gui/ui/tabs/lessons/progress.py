"""Which steps the student has done, between launches."""

from bandit_gui.lessons.lesson import lessons
from bandit_gui.ui.preferences import recall, remember_work


def done_steps(name: str) -> set[int]:
    """Their places, from 0."""
    listed = recall(f"lessons/{name}/done", "").split()
    return {place for place in range(len(lessons()[name].steps)) if str(place + 1) in listed}


def mark_done(name: str, place: int) -> None:
    remember_work(
        f"lessons/{name}/done", " ".join(str(each + 1) for each in sorted(done_steps(name) | {place}))
    )


def first_open_step(name: str) -> int | None:
    return min(set(range(len(lessons()[name].steps))) - done_steps(name), default=None)


def forget_progress() -> None:
    for name in lessons():
        remember_work(f"lessons/{name}/done", "")
