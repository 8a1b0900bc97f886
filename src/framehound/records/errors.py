"""The errors that users see."""


class FramehoundError(Exception):
    """A failure whose message names its cause in plain words."""


class UsageError(FramehoundError, ValueError):
    """An argument that cannot be right, whatever the library holds."""


class ClusterError(FramehoundError):
    """A fault of the cluster, and not of a file. It ends the run."""


class UnreadableFileError(FramehoundError):
    """A file that is neither a video nor a picture that can be decoded."""

    def __init__(self, path: str, reason: str) -> None:
        super().__init__(path, reason)
        self.path = path
        self.reason = reason

    def __str__(self) -> str:
        return f"cannot read {self.path}: {self.reason}"


class NotVisualError(UnreadableFileError):
    """A sound file or a document. Indexing passes over these quietly."""
