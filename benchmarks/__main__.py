"""`python -m benchmarks` measures this checkout, whether or not it is installed."""

import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).resolve().parents[1] / layer) for layer in ("kernel", "app")]

from .cli import main

sys.exit(main())
