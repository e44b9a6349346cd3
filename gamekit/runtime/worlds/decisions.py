"""What a decision in the IR means for a way: it stops there, or the question is skipped."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from gamekit.ir.frames import CHANCE
from gamekit.ir.nodes import Stmt
from gamekit.runtime.worlds import lists, terms
from gamekit.runtime.worlds.events import Step, fork
from gamekit.runtime.worlds.expressions import Reader
from gamekit.runtime.worlds.run import Run
from gamekit.runtime.worlds.terms import UNKNOWN
from gamekit.runtime.worlds.ways import Way

# Among the locals of a way that has stopped: what is on offer. The saved values there are under
# (depth, number), and those of the question under (kind of event, number).
MENU = "menu"


def decision_step(
    stmt: Stmt, player: Reader, menu: Reader, saved: Sequence[Reader], lister: Callable[[], Step]
) -> Step:
    assert stmt.target
    may_be_empty = stmt.target.low < 0

    def frames_at(run: Run, way: Way) -> list[list[Any]] | None:
        """The saved values of each waiting rule, if play can be seen to stop here."""
        points = [*(point for point, _ in run.callers), stmt.point]
        if way.seen < len(run.sights) or points != [point for point, _ in run.true_frames]:
            return None
        return [*(values for _, values in run.callers), [each(run, way) for each in saved]]

    def stop(run: Run, way: Way) -> None:
        frames, who = frames_at(run, way), player(run, way)
        run.has_told |= frames is None or who != run.asked
        if frames and way.require(terms.equal(who, run.asked)):
            told = {key: x for key, x in way.locals.items() if type(key) is tuple}
            way.locals = {MENU: menu(run, way), **told}
            for depth, values in enumerate(frames):
                way.locals.update({(depth, n): value for n, value in enumerate(values)})
            run.stopped.append(way)

    def is_truly_asked(run: Run, way: Way) -> bool:
        """Everyone is taken to notice a skipped question, even one of a run that look alike."""
        frames = frames_at(run, way)
        both = zip(frames or (), run.true_frames, strict=False)
        values = (pair for ours, (_, true) in both for pair in zip(ours, true, strict=True))
        is_alike = all(type(ours) is not int or ours == true for ours, true in values)
        return bool(frames and is_alike and terms.equal(player(run, way), run.asked))

    def step(run: Run, way: Way) -> list[Way]:
        if player(run, way) == CHANCE:
            way.locals[stmt.args[1].detail] = UNKNOWN
            stop(run, way)
            return []
        skipped, listed = [], lister()(run, way)
        for each in [way] if listed is None else listed:
            yes, no = fork(run, each, lists.is_not_empty(menu(run, each)) if may_be_empty else 1)
            if yes and no:
                # That there is something to choose, the answer will show, and each world is tested.
                yes, no = ([each], []) if is_truly_asked(run, each) else ([], no)
                run.has_told |= bool(no)
            for asked in yes:
                stop(run, asked)
            for other in no:
                other.locals = {k: x for k, x in other.locals.items() if type(k) is not tuple}
                other.locals[stmt.target] = -1
            skipped += no
        return skipped

    return step
