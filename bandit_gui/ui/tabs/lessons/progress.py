"""Which steps the student has done and which tasks passed, between launches."""

from bandit_gui.lessons.lesson import lessons
from bandit_gui.ui.preferences import recall, remember, remember_work


def _listed(name: str, key: str) -> set[int]:
    """Numbers of steps, from 1."""
    words = recall(f"lessons/{name}/{key}", "").split()
    return {number for number in range(1, 100) if str(number) in words}


def done_steps(name: str) -> set[int]:
    """Their places, from 0. Before lessons had tasks, "done" held their former numbers."""
    now, formerly = _listed(name, "steps"), _listed(name, "done")
    steps = lessons()[name].steps
    return {place for place, step in enumerate(steps) if place + 1 in now or step.formerly in formerly}


def mark_done(name: str, place: int) -> None:
    remember("lessons/latest", name)
    numbers = sorted(_listed(name, "steps") | {place + 1})
    remember_work(f"lessons/{name}/steps", " ".join(map(str, numbers)))


def is_read(name: str) -> bool:
    """Whether every step is done, or every step that the lesson had when the student finished it."""
    steps = lessons()[name].steps
    former = {step.formerly for step in steps} - {0}
    return len(done_steps(name)) == len(steps) or (bool(former) and former <= _listed(name, "done"))


def is_passed(name: str) -> bool:
    return recall(f"lessons/{name}/task", "") == "passed"


def mark_passed(name: str) -> None:
    remember("lessons/latest", name)
    remember_work(f"lessons/{name}/task", "passed")


def is_begun(name: str) -> bool:
    return is_passed(name) or bool(done_steps(name))


def first_open_step(name: str) -> int | None:
    """The task's place follows the last step's. Nothing is open once it is passed."""
    if is_passed(name):
        return None
    count = len(lessons()[name].steps)
    return count if is_read(name) else min(set(range(count)) - done_steps(name))


def next_lesson() -> str | None:
    """The one that was last worked on, or once that is passed, the earliest that is not."""
    latest, unpassed = recall("lessons/latest", ""), [name for name in lessons() if not is_passed(name)]
    if latest in unpassed and is_begun(latest):
        return latest
    begun = [] if latest else list(filter(is_begun, unpassed))  # older versions did not store the latest
    return next(iter(begun + unpassed), None)


def forget_progress() -> None:
    for name in lessons():
        for key in ("steps", "done", "task"):
            remember_work(f"lessons/{name}/{key}", "")
