"""What each format's writer is given."""

from dataclasses import dataclass, field
from pathlib import Path

from framehound.export.cuts import Cut, CutList
from framehound.export.destination import Destination
from framehound.records.errors import FramehoundError
from framehound.records.exports import ExportOptions
from framehound.records.progress import OnProgress


@dataclass(frozen=True)
class Job:
    """A writer adds to `notes` what the user should know about its output."""

    cuts: CutList
    options: ExportOptions
    destination: Destination
    on_progress: OnProgress
    notes: list[str] = field(default_factory=list)

    def decodable_cuts(self) -> list[Cut]:
        """The cuts whose sources are within reach. The others are named in the notes."""
        offline = [source.path for source in self.cuts.sources if not source.online]
        if offline and len(offline) == len(self.cuts.sources):
            raise FramehoundError(f"this format needs the file itself, and {offline[0]} is offline")
        self.notes.extend(f"Left out {path}, which is offline." for path in offline)
        return [cut for cut in self.cuts.cuts if cut.source.online]

    def write_text(self, text: str) -> list[Path]:
        with self.destination.file() as draft:
            draft.write_text(text, encoding="utf-8", newline="")
        return [self.destination.path]
