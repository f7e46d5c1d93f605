"""Runs serve.py, which takes a third of Python's own start to compile, and so is kept compiled."""

import marshal
import os
import sys

FOLDER = os.path.dirname(__file__)
KEPT = os.path.join(FOLDER, "cache", "serve")


def compiled():
    # type: () -> bytes
    if os.path.exists(KEPT):
        with open(KEPT, "rb") as file:
            return file.read()
    with open(os.path.join(FOLDER, "serve.py"), "rb") as file:
        return marshal.dumps(compile(file.read(), "serve.py", "exec"))


CODE = compiled()
if os.path.exists(os.path.join(FOLDER, "function.py")):
    # On Python 2, a module's names are cleared once the source takes its place as __main__.
    eval(marshal.loads(CODE), {"__file__": __file__, "__name__": "serve", "MAIN": sys.modules[__name__]})
else:
    os.mkdir(os.path.dirname(KEPT))
    with open(KEPT, "wb") as kept:
        kept.write(CODE)
