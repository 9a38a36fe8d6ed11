"""What the frozen `dorms` starts."""

import sys

from dorms_desktop.cli import main

sys.exit(main())
