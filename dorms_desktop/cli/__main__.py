"""Lets `python -m dorms_desktop.cli` stand in for `dorms`."""

from dorms_desktop.cli import main

raise SystemExit(main())
