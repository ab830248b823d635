"""`python -m paradetect`, which is also how torchrun starts it."""

import sys

from .cli import main

sys.exit(main())
