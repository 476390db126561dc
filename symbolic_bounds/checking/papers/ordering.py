"""Works through a dependency graph, with several workers kept busy."""

import heapq
import queue
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from graphlib import TopologicalSorter
from typing import TypeVar

_Node = TypeVar("_Node", bound=Hashable)
_STACK_BYTES = 64 << 20  # terms are pickled by recursion


class _Stopped(BaseException):
    """The run has ended, so a thread that comes back from a worker goes no further."""


class Turns:
    """Each node gets a thread, but only one of them runs at a time: they overlap only as they wait for workers."""

    def __init__(self, jobs: int = 1) -> None:
        self._jobs, self._turn, self._has_ended = jobs, threading.Lock(), False
        self._own = threading.local()

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Lets the other nodes go on meanwhile."""
        if not getattr(self._own, "is_node", False):
            yield
            return
        self._turn.release()
        try:
            yield
        finally:
            self._turn.acquire()
        if self._has_ended:
            raise _Stopped

    def walk(self, needs: Mapping[_Node, Iterable[_Node]], work: Callable[[_Node], None]) -> Iterator[_Node]:
        """Yields each node once `work` is done with it, which is after all that it needs. Earlier nodes start first."""
        nodes, graph = list(needs), TopologicalSorter(needs)
        position = {node: at for at, node in enumerate(nodes)}
        finished: queue.SimpleQueue[tuple[_Node, BaseException | None]] = queue.SimpleQueue()
        ready, running = list[int](), 0
        graph.prepare()
        try:
            while graph.is_active():
                for node in graph.get_ready():
                    heapq.heappush(ready, position[node])
                while ready and running < self._jobs:
                    self._start(nodes[heapq.heappop(ready)], work, finished)
                    running += 1
                node, error = finished.get()
                if error:
                    raise error
                running -= 1
                graph.done(node)
                with self._turn:
                    yield node
        except BaseException:
            self._has_ended = True
            raise

    def _start(
        self,
        node: _Node,
        work: Callable[[_Node], None],
        finished: "queue.SimpleQueue[tuple[_Node, BaseException | None]]",
    ) -> None:
        def run() -> None:
            self._own.is_node = True
            try:
                with self._turn:
                    work(node)
                finished.put((node, None))
            except BaseException as error:
                finished.put((node, error))

        if self._jobs == 1:
            work(node)
            finished.put((node, None))
            return
        usual = threading.stack_size(_STACK_BYTES)
        try:
            threading.Thread(target=run, daemon=True).start()  # an interrupt must not wait for it
        finally:
            threading.stack_size(usual)
