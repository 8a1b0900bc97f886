"""Workers that take no time: they hand back what an earlier run of the same task gave."""

import hashlib
import pickle


def remembered(path, call, folder):
    task = repr((path, call.func.__name__, call.args))
    saved = folder / hashlib.sha256(task.encode()).hexdigest()
    if not saved.exists():
        saved.write_bytes(pickle.dumps(call()))
    return pickle.loads(saved.read_bytes())
