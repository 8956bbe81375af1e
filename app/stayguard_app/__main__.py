"""`python -m stayguard_app`, or `python app/stayguard_app` in a checkout that is not installed."""

import sys
from pathlib import Path

if not __package__:
    checkout = Path(__file__).resolve().parents[2]
    sys.path[:1] = [str(checkout / layer) for layer in ("kernel", "adapters", "app")]

from stayguard_app.cli import main

sys.exit(main())
