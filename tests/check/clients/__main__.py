"""Runs one client, named as in `unsafe.NoKey`."""

import importlib
import sys

module, name = sys.argv[1].split(".")
getattr(importlib.import_module(module), name)().run()
