"""The report's sentences, in English and Japanese."""

import os
import tomllib
from importlib.resources import files
from typing import Final

from ..files import bad_input

LANGUAGES: Final = ("en", "ja")


def default_language() -> str:
    chosen = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return "ja" if next(filter(None, chosen), "").lower().startswith("ja") else "en"


class Words:
    def __init__(self, language: str) -> None:
        if language not in LANGUAGES:
            raise bad_input(f"the language must be one of: {', '.join(LANGUAGES)}")
        self._sections: dict[str, dict[str, str]] = tomllib.loads(
            files(__package__).joinpath(f"wording.{language}.toml").read_text("utf-8")
        )

    def __call__(self, section: str, key: str, **values: object) -> str:
        return self._sections[section][key].format(**values)

    def problem(self, code: str) -> str:
        if code.startswith("part_"):
            return self("problem", "part", cause=self.problem(code.removeprefix("part_")))
        return self("problem", code if code in self._sections["problem"] else "unreadable")
