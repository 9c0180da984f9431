"""Which language a page is in. Templates often declare the wrong one, so the text has the first say."""

import re

from turbohtml.detect import detect_language

from newsloom.page.lexicon import words

# The detector's ISO 639-3 codes, each followed by its BCP 47 tag.
_CODES = """afr af aka ak amh am ara ar aze az bel be ben bn bul bg cat ca ces cs cmn zh cym cy dan da deu de ell el
    eng en epo eo est et fin fi fra fr guj gu heb he hin hi hrv hr hun hu hye hy ind id ita it jav jv jpn ja kan kn
    kat ka khm km kor ko lat la lav lv lit lt mal ml mar mr mkd mk mya my nep ne nld nl nob no ori or pan pa pes fa
    pol pl por pt ron ro rus ru sin si slk sk slv sl sna sn spa es srp sr swe sv tam ta tel te tgl tl tha th tuk tk
    tur tr ukr uk urd ur uzb uz vie vi yid yi zul zu""".split()  # noqa: SIM905
_TAGS = dict(zip(_CODES[::2], _CODES[1::2], strict=True))
_ALIASES = {"in": "id", "iw": "he", "nb": "no", "jp": "ja", "cn": "zh", "ua": "uk"}
_DECLARED = re.compile(r"([a-z]{2,3})(?![a-z])")
_ENOUGH_TEXT = 200
_SIMPLIFIED, _TRADITIONAL = (frozenset("".join(words(key))) for key in ("simplified", "traditional"))


def identify_language(sample: str, declared: str) -> str | None:
    """A BCP 47 primary tag, with the script for Chinese."""
    declared = declared.strip().lower()
    stated = _ALIASES.get(found[1], found[1]) if (found := _DECLARED.match(declared)) else None
    if stated == "en" and sample.count(" the ") > 1:  # Much the commonest case, and detection is slow.
        return stated
    detected = detect_language(sample)
    language = _TAGS.get(detected.language or "")
    is_clear, is_long = detected.confidence > 0.9, len(sample) > _ENOUGH_TEXT
    if not is_clear and not is_long and language != "zh":
        language = None
    sure = is_clear and (is_long or detected.script != "Latin")
    # The detector takes a language that it does not know for a neighbour, so only a template's default is overruled.
    if stated and not (sure and (stated in ("en", "zh", "ru") or language in ("en", "zh", "ja", "ko"))):
        language = stated
    if language != "zh":
        return language
    letters = set(sample)
    lead = len(letters & _TRADITIONAL) - len(letters & _SIMPLIFIED)
    traditional = lead > 0 if lead else bool(re.search("tw|hk|mo|hant", declared))
    return "zh-Hant" if traditional else "zh-Hans"
