"""Other people's libraries, each through its documented interface."""

import random
from collections.abc import Callable, Sequence
from importlib import import_module, metadata
from typing import Any, Final, NamedTuple

import stayguard
from locales.labelled import read_examples
from stayguard_app.terminal import printable

from .detectors import BUILT_IN, Detector, Run, one_by_one
from .sets import LANGUAGES, TOPICS, Case

INSTALL: Final = 'pip install ".[peers]"'
_MODEL: Final = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_TRAINING_SIZE: Final = 3000


def _recognizers_text(name: str) -> Detector:
    culture = import_module("recognizers_text").Culture
    recognizer = import_module("recognizers_number_with_unit").NumberWithUnitRecognizer
    cultures = {
        "en": culture.English,
        "es": culture.Spanish,
        "fr": culture.French,
        "pt": culture.Portuguese,
    }
    models = {code: recognizer(each).get_currency_model() for code, each in cultures.items()}

    def model_for(case: Case) -> Any:
        is_named = case.language in LANGUAGES
        language = case.language if is_named else stayguard.language_of(case.text)
        return models.get(language or "en", models["en"])

    def prepare(cases: Sequence[Case]) -> Run:
        calls = [(model_for(case).parse, case.text) for case in cases]
        return lambda: (parse(text) for parse, text in calls)

    def read(results: Any, _: str) -> list[tuple[int, int]]:
        # It also reports a currency's name with no number. That is not held against it.
        valued = [each for each in results if (each.resolution or {}).get("value")]
        return [(each.start, each.end + 1) for each in valued]

    note = (
        f"{name} is told each text's language. Its English model, by far its slowest, "
        "stands in for German and Italian, which it lacks."
    )
    return Detector(name, prepare, read, note)


def _price_parser(name: str) -> Detector:
    return Detector(
        name,
        one_by_one(import_module("price_parser").Price.fromstring),
        lambda price, text: [(0, len(text))] if price.amount is not None and price.currency else [],
        f"{name} gives no spans: any amount with a currency counts for all of a text's prices.",
    )


def _minilm(name: str) -> Detector:
    regression = import_module("sklearn.linear_model").LogisticRegression
    import_module("torch").set_num_threads(1)  # Waiting threads would add to its CPU time.
    encoder = import_module("sentence_transformers").SentenceTransformer(_MODEL, device="cpu")

    def encode(texts: list[str]) -> Any:
        return encoder.encode(texts, normalize_embeddings=True, show_progress_bar=False)

    examples = random.Random(0).sample(read_examples(), _TRAINING_SIZE)
    vectors = encode([example.text for example in examples])
    classifiers = []
    for topic in TOPICS:
        # An example that merely tolerates a topic teaches neither answer.
        rows = [at for at, each in enumerate(examples) if topic not in each.tolerated - each.topics]
        answers = [topic in examples[at].topics for at in rows]
        # The best of six settings for it, by balanced accuracy on messages like the topics set.
        classifier = regression(C=10, class_weight={True: 2, False: 1}, max_iter=1000)
        classifiers.append(classifier.fit(vectors[rows], answers))

    def classify(texts: list[str]) -> list[Any]:
        encoded = encode(texts)
        return list(zip(*(each.predict(encoded) for each in classifiers), strict=True))

    return Detector(
        name,
        lambda cases: lambda: classify([case.text for case in cases]),
        lambda marks, _: [topic for topic, mark in zip(TOPICS, marks, strict=True) if mark],
        f"MiniLM learns from {_TRAINING_SIZE:,} of the examples in locales/, and runs in batches.",
    )


def _lingua(name: str) -> Detector:
    lingua = import_module("lingua")
    codes = [getattr(lingua.IsoCode639_1, code.upper()) for code in LANGUAGES]
    builder = lingua.LanguageDetectorBuilder.from_iso_codes_639_1(*codes)
    return Detector(
        name,
        one_by_one(builder.with_preloaded_language_models().build().detect_language_of),
        lambda language, _: None if language is None else language.iso_code_639_1.name.lower(),
        f"{name} chooses among the six languages only, in its high-accuracy mode.",
    )


class _Peer(NamedTuple):
    job: str
    name: str
    distribution: str
    load: Callable[[str], Detector]


_PEERS: Final = (
    _Peer("prices", "price-parser", "price-parser", _price_parser),
    _Peer("prices", "Recognizers-Text", "recognizers-text-number-with-unit", _recognizers_text),
    _Peer("topics", "MiniLM + logistic regression", "sentence-transformers", _minilm),
    _Peer("language", "Lingua", "lingua-language-detector", _lingua),
)


class Lineup:
    """Loads each job's detectors once, and remembers which peers were left out and why."""

    def __init__(self, *, with_peers: bool) -> None:
        self.versions: dict[str, str] = {}
        self.missing: dict[str, str] = {}
        self._with_peers = with_peers
        self._loaded: dict[str, list[Detector]] = {}

    def detectors(self, job: str) -> list[Detector]:
        if job not in self._loaded:
            peers = [self._load(peer) for peer in _PEERS if peer.job == job]
            self._loaded[job] = [*BUILT_IN[job], *filter(None, peers)]
        return self._loaded[job]

    def _load(self, peer: _Peer) -> Detector | None:
        if not self._with_peers:
            self.missing[peer.name] = "left out by --no-peers"
            return None
        try:
            detector = peer.load(peer.name)
            self.versions[peer.distribution] = metadata.version(peer.distribution)
        except Exception as error:  # noqa: BLE001  A download or a native library can fail anyhow.
            self.missing[peer.name] = why_missing(error)
            return None
        return detector


def why_missing(error: Exception) -> str:
    """The error's own words are left out, since they often hold paths and hosts."""
    if isinstance(error, ModuleNotFoundError):
        return f"{printable(error.name or 'a module')} is not installed; run `{INSTALL}`"
    cause = type(error).__name__
    return f"failed to load ({cause}); run `{INSTALL}`, and be online for a model's first use"
