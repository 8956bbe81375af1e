"""From confirmations to review-only links. Importing this needs no library; `Importer` does."""

from .importer import Importer
from .report import Report

__all__ = ["Importer", "Report"]
