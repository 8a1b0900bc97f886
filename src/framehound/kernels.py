"""The one way in which Framehound compiles a hot loop."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered, so that they vectorize; infinities and NaNs keep their meaning.
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}}
_CACHE_FAILURES = OSError, EOFError, pickle.UnpicklingError


class _QuickCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, less the import of the whole compiler, a quarter second of every start.

    A damaged cache or a full disk costs only a compilation.
    """

    def load_overload(self, signature: object, context: object) -> object:
        rtsys.initialize(context)
        with suppress(*_CACHE_FAILURES):
            return self._load_overload(signature, context)
        return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(*_CACHE_FAILURES):
            super().save_overload(signature, compiled)


def kernel(function: Function) -> Function:
    """Compile `function` on first use, as serial code that releases the GIL.

    Numba's cache misses edits in other files, so a kernel calls only kernels of its own file.
    """
    compiled = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # No cache folder is writable.
        compiled._cache = _QuickCache(function)
    return cast(Function, compiled)
