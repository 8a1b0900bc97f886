"""The names that operating systems, file servers and downloads leave in folders."""

_LITTER = {
    "#recycle",
    "#snapshot",
    "$recycle.bin",
    ".@__thumb",
    ".appledouble",
    ".documentrevisions-v100",
    ".ds_store",
    ".fseventsd",
    ".git",
    ".snapshot",
    ".snapshots",
    ".spotlight-v100",
    ".stversions",
    ".temporaryitems",
    ".thumbnails",
    ".trash",
    ".trashes",
    "@eadir",
    "@recently-snapshot",
    "@recycle",
    "__macosx",
    "desktop.ini",
    "ehthumbs.db",
    "lost+found",
    "recycler",
    "system volume information",
    "thumbs.db",
}
_LITTER_PREFIXES = ("._", ".trash-", ".trashed-", ".pending-", ".syncthing.")
_UNFINISHED_DOWNLOADS = (".crdownload", ".part", ".partial")


def is_litter(name: str) -> bool:
    """Whether a file or folder of this name is a system's bookkeeping, trash or a half download."""
    name = name.lower()
    passing = name.startswith(_LITTER_PREFIXES) or name.endswith(_UNFINISHED_DOWNLOADS)
    return passing or name in _LITTER
