"""A measurement in a process of its own, so that a class need not wait for two in turn."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from ..support.progress import notice, progress
from .costs import Costs, measure

# multiprocessing would run the user's own script again in the child. This imports only c4lib.
_CHILD = """
import pickle, sys
answer, sys.stdout = sys.stdout.buffer, sys.stderr  # a print in a heuristic must not garble it
pickle.dump(pickle.load(sys.stdin.buffer)(), answer)
"""


class Later:
    """Starts `measure(...)` with these arguments on another core. `result()` waits for it.

    If there are no processes here, or the other one cannot do the job (it knows no function that
    was defined in a notebook), `result()` does the measuring itself.
    """

    def __init__(self, search: Callable[..., Any], state: Any, depth: int, **options: Any) -> None:
        self._measure = partial(measure, search, state, depth, **options)
        self._costs: Costs | None = None
        self._child = _started(partial(self._measure, bar=False))

    def result(self) -> Costs:
        if self._costs is None:
            self._costs = self._collected() or self._measure()
        return self._costs

    def _collected(self) -> Costs | None:
        with progress(None, "Waiting for the other core", delay=0.5) as report:
            while self._child:
                with suppress(subprocess.TimeoutExpired):
                    answer, _ = self._child.communicate(timeout=0.5)
                    failed, self._child = self._child.returncode, None
                    return None if failed else pickle.loads(answer)
                report(0, "")
        return None


def _started(job: Callable[[], Costs]) -> subprocess.Popen[bytes] | None:
    try:
        request = pickle.dumps(job)
        child = subprocess.Popen(
            [sys.executable, "-c", _CHILD],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        assert child.stdin is not None
        child.stdin.write(request)
        child.stdin.flush()
        return child
    except OSError:
        notice("There is no second process here, so this is measured when result() asks for it.")
    except (pickle.PicklingError, AttributeError, TypeError):
        pass
    return None
