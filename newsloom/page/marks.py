"""What an element's tag, class and id say that it is, as bits of one integer.

The words are those of web templates everywhere, whatever the page's language, and never one site's own.
"""

import re
from functools import lru_cache, reduce
from operator import or_

from newsloom.page.lexicon import trie

# In a stem, `_` stands for the edge of a word.
_STEMS_BY_MARK = {
    "navigation": "_nav nav_ menu crumb _pagina _pager toolbar topbar _tab_ _tabs_ dropdown _skip",
    "footer": "foot copyright colophon _bottom_",
    "header": "header masthead _head_ _top_ _hero",
    "sidebar": "side_ sidebar _side rail_ widget _secondary",
    "comments": "comment komment disqus _reply _replies _respond_ discussion _cmt pinglun",
    "advert": "_ad_ _ads_ _adv_ advert sponsor banner _dfp _mpu_ adsby adslot werbung anzeige reklam taboola outbrain",
    "related": "relat recomm teaser popular trending _more more_ _also recirc _latest _recent _hot _rank _next _prev_",
    "card": "_card _item _thumb _tile _feed",
    "social": "share sharing social follow facebook whatsapp _print _like _tool_ _tools_",
    "promotion": "promo newsletter subscri signup _cta_ donat _support _offer member paywall regist login",
    "overlay": "modal popup cookie consent overlay dialog tooltip gdpr",
    "notice": "disclaim disclos notice _note_ _notes_ legal affiliate statement correction",
    "tags": "_tag_ _tags_ keyword categor topic _label rubri",
    "caption": "caption _cptn _cap_ credit _bildunter cutline legend",
    "media": "image _img photo _pic galler video player _media slide carousel figure audio",
    "embed": "embed tweet twitter instagram",
    "story": "article story _post _entry _news _detail artikel",
    "content": "content body _text text_ _txt _prose paragraph _rich _zoom",
    "main": "_main _primary",
    "standfirst": "standfirst _lead _lede intro summary excerpt _dek_ _deck_ subtitle subhead abstract _desc chapo"
    " _spot_",
    "title": "title headline heading _tit_ _titel _titre _ttl _bt_ biaoti subject",
    "kicker": "kicker overline eyebrow topline dachzeile _section_",
    "logo": "logo brand sitename",
    "author": "author byline _by_ writer _autor auteur avtor yazar reporter journalist creator contributor _sign",
    "name": "_name _fn_ vcard _user person",
    "biography": "_bio about profile",
    "editor": "_editor_ _edit_ _zrbj redakt",
    "source": "source _from_ origin provider",
    "info": "meta _info info_ submitted details",
    "date": "date time datum _day_ tarih fecha stamp",
    "published": "publish _pub posted created release",
    "modified": "update modif edited _last",
    "hidden": "_sr_ visually screenreader",
    "concealed": "hidden _hide",
    "list": "list",
    "quote": "quote",
    "table": "_table",
    "control": "button _btn _form_ search",
    "box": "_box box_ callout _toc_ accordion _faq",
}
_TAGS = {
    "navigation": "nav menu",
    "footer": "footer",
    "header": "header hgroup",
    "sidebar": "aside",
    "overlay": "dialog",
    "caption": "figcaption",
    "media": "figure picture",
    "main": "main",
    "author": "address",
    "date": "time",
    "quote": "blockquote",
    "table": "table",
    "control": "button label",
    "article": "article",
    "h1": "h1",
    "heading": "h1 h2 h3 h4 h5 h6",
    "item": "li dd dt",
    "link": "a",
    "bold": "b strong",
    "italic": "i em cite",
    "small": "small sub sup",
    "code": "pre code",
    "menu": "",  # A list of links that was folded into one block.
}

MARKS = {name: 1 << bit for bit, name in enumerate(_STEMS_BY_MARK | _TAGS)}
TAG_MARKS = {
    tag: sum(MARKS[name] for name, tags in _TAGS.items() if tag in tags.split())
    for tag in " ".join(_TAGS.values()).split()
}

_STEMS = [(stem, MARKS[name]) for name, stems in _STEMS_BY_MARK.items() for stem in stems.split()]
# The longest stem at each place in a word stands for those that it starts with.
_STEM_MARKS = {stem: sum({mark for start, mark in _STEMS if stem.startswith(start)}) for stem, _ in _STEMS}
_STEM = re.compile(f"(?=({trie(set(_STEM_MARKS))}))")
_FALSE_FRIENDS = {
    "commentary": 0,
    "commentaries": 0,
    "timeline": 0,
    "navy": 0,
    "update": MARKS["modified"],
    "updated": MARKS["modified"],
}
_WORD = re.compile("[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")
# Such a class tells of the story's subject, the page's state or a style, not of the element.
_NOT_ABOUT_ELEMENT = r"\s(?:(?:tag|category|has|no|with|without)-|[a-z-]++[:\[])\S*"
_TELLING_WORD = re.compile(f"{_NOT_ABOUT_ELEMENT}|({_WORD.pattern})")
_LONGEST_NAMES = 120


def marks(*names: str) -> int:
    """The named marks together."""
    return sum(MARKS[name] for name in names)


def name_words(names: str) -> list[str]:
    """The words of class names and ids, however they are joined."""
    return [word.lower() for word in _WORD.findall(names)]


@lru_cache(maxsize=1 << 14)
def read_marks(names: str) -> int:
    """The marks of an attribute that holds names, such as `class`."""
    return reduce(or_, map(_word_marks, _TELLING_WORD.findall(" " + names[:_LONGEST_NAMES])), 0)


@lru_cache(maxsize=1 << 15)
def _word_marks(word: str) -> int:
    word = word.lower()
    found = 0
    for stem in _STEM.findall(f"_{word}_"):
        found |= _STEM_MARKS[stem]
    return _FALSE_FRIENDS.get(word, found)
