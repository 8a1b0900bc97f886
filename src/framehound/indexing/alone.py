"""Analyzing one file on all cores, without storing the result."""

from framehound.indexing.schedule import Schedule
from framehound.indexing.workers import WorkerDiedError, Workers, core_count
from framehound.records.analysis import Analysis
from framehound.records.errors import UnreadableFileError
from framehound.records.files import Sighting


def analyze_alone(path: str) -> Analysis:
    cores = core_count()
    with Workers(cores) as workers:
        schedule = Schedule(workers, cores, file_count=1)
        schedule.add(Sighting(path, 0, 0))
        while not (ended := list(schedule.outcomes())):
            pass
    [(_, outcome)] = ended
    if isinstance(outcome, WorkerDiedError):
        raise UnreadableFileError(path, str(outcome))
    if isinstance(outcome, BaseException):
        raise outcome
    return outcome.analysis
