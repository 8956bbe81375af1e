"""What a developer writes in an afternoon: one regex for prices, one word list for topics."""

import re
from typing import Final

_NUMBER: Final = r"\d+(?:[.,]\d+)*"
_CURRENCY: Final = (
    r"(?:[€$£¥]|(?<![a-z])(?:eur|usd|gbp|chf|brl|mxn|euros?|dollars?|d[oó]lar(?:es)?|dollari"
    r"|pounds?|libras?|sterline|francs?|franken|pesos?|reais)\b)"
)
_PRICE: Final = re.compile(rf"{_CURRENCY}\s?{_NUMBER}|{_NUMBER}\s?{_CURRENCY}", re.IGNORECASE)

# Each matches at the start of a word.
_STEMS: Final = {
    "emergency": """
        emergenc urgen fire smoke gas flood ambulan police injur bleed
        notfall dringend feuer brand rauch überschwemm krankenwagen polizei verletz
        fuego incendi humo inunda policía herid sangr
        incendie fumée gaz inond pompier blessé emergenz fuoco fumo allaga polizia ferit
        emergência urgên fogo incêndio fumaça gás polícia ferid
    """,
    "money": """
        pay paid price cost refund discount deposit invoice fee charge money cash
        zahl bezahl preis kost erstatt rabatt kaution rechnung gebühr geld
        pag precio cuesta reembols descuento fianza factur dinero cobr
        paie prix coût rembours réduction caution frais argent
        prezz rimbors sconto cauzione fattur soldi preço custa desconto caução fatur dinheiro
    """,
    "cancellation": "cancel storn absag anul annul disdi disdett desist",
    "complaint": """
        complain dirty broken noisy disappoint unacceptable terrible awful smell
        beschwer schmutz dreck kaputt defekt lärm enttäusch inakzeptabel
        queja sucio sucia roto ruido decepcion inaceptable
        plainte sale cassé panne bruit déçu inacceptable
        reclam sporc rotto guast rumor delus inaccettabile sujo suja quebrad avariad barulho
    """,
}
_KEYWORDS: Final = {
    topic: re.compile(rf"\b(?:{'|'.join(stems.split())})") for topic, stems in _STEMS.items()
}


def regex_prices(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in _PRICE.finditer(text)]


def keyword_topics(text: str) -> list[str]:
    lowered = text.lower()
    return [topic for topic, keywords in _KEYWORDS.items() if keywords.search(lowered)]
