"""`stayguard demo --serve`: the review page on a fake channel."""

from argparse import Namespace

from ..page.server import serve
from .inn import model_of, open_inn


def run(options: Namespace) -> int:
    with open_inn(model_of(options)) as inn:
        if inn.is_scripted:  # A real model may take minutes, and drafts while the page is open.
            inn.desk.sync()
        return serve(inn.desk, options, is_demo=True)
