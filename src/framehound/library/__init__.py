"""`Library`, the public face. Each topic's methods are in a file of their own."""

from framehound.library.basket import Basket
from framehound.library.evaluating import Evaluating
from framehound.library.explaining import Explaining
from framehound.library.exporting import Exporting
from framehound.library.finding import Finding
from framehound.library.grouping import Grouping
from framehound.library.indexing import Indexing
from framehound.library.previewing import Previewing
from framehound.library.searching import Searching
from framehound.library.structure import Structure
from framehound.library.tagging import Tagging


class Library(
    Tagging,
    Evaluating,
    Explaining,
    Grouping,
    Indexing,
    Finding,
    Searching,
    Structure,
    Previewing,
    Basket,
    Exporting,
):
    """An index of videos and photos, kept in `folder`.

    Without a folder, `FRAMEHOUND_LIBRARY` names it, or else the user's data folder holds it.
    Any thread may call any method, also while another one indexes.
    """
