"""What an element's tag, class and id say that it is, as bits of one integer.

The words are those of web templates everywhere, whatever the page's language, and never one site's own.
"""

import re
from functools import lru_cache

# In a pattern, `_` stands for the edge of a word.
_PATTERNS = {
    "navigation": "_nav|nav_|menu|crumb|_pagina|_pager|toolbar|topbar|_tabs?_|dropdown|_skip",
    "footer": "foot|copyright|colophon|_bottom_",
    "header": "header|masthead|_head_|_top_|_hero",
    "sidebar": "side_|sidebar|_side|rail_|widget|_secondary",
    "comments": "comment(?!ar[yi])|komment|disqus|_repl(?:y|ies)|_respond_|discussion|_cmt|pinglun",
    "advert": "_ads?_|_adv_|advert|sponsor|banner|_dfp|_mpu_|adsby|adslot|werbung|anzeige|reklam|taboola|outbrain",
    "related": "relat|recomm|teaser|popular|trending|_more|more_|_also|recirc|_latest|_recent|_hot|_rank|_next|_prev_",
    "card": "_card|_item|_thumb|_tile|_feed",
    "social": "share|sharing|social|follow|facebook|whatsapp|_print|_like|_tools?_",
    "promotion": "promo|newsletter|subscri|signup|_cta_|donat|_support|_offer|member|paywall|regist|login",
    "overlay": "modal|popup|cookie|consent|overlay|dialog|tooltip|gdpr",
    "notice": "disclaim|disclos|notice|_notes?_|legal|affiliate|statement|correction",
    "tags": "_tags?_|keyword|categor|topic|_label|rubri",
    "caption": "caption|credit|_bildunter|cutline|legend",
    "media": "image|_img|photo|_pic|galler|video|player|_media|slide|carousel|figure|audio",
    "embed": "embed|tweet|twitter|instagram",
    "story": "article|story|_post|_entry|_news|_detail|artikel",
    "content": "content|body|_text|text_|_txt|_prose|paragraph|_rich|_zoom",
    "main": "_main|_primary",
    "standfirst": "standfirst|_lead|_lede|intro|summary|excerpt|_dec?k_|subtitle|subhead|abstract|_desc|chapo|_spot_",
    "title": "title|headline|heading|_tit_|_titel|_titre|_ttl|_bt_|biaoti|subject",
    "kicker": "kicker|overline|eyebrow|topline|dachzeile|_section_",
    "logo": "logo|brand|sitename",
    "author": "author|byline|_by_|writer|_autor|auteur|avtor|yazar|reporter|journalist|creator|contributor|_sign",
    "name": "_name|_fn_|vcard|_user|person",
    "biography": "_bio|about|profile",
    "editor": "_editor_|_edit_|_zrbj|redakt",
    "source": "source|_from_|origin|provider",
    "info": "meta|_info|info_|submitted|details",
    "date": "(?<!up)date|time(?!line)|datum|_day_|tarih|fecha|stamp",
    "published": "publish|_pub|posted|created|release",
    "modified": "update|modif|edited|_last",
    "hidden": "_sr_|visually|screenreader",
    "concealed": "hidden|_hide",
    "list": "list",
    "quote": "quote",
    "table": "_table",
    "control": "button|_btn|_form_|search",
    "box": "_box|box_|callout|_toc_|accordion|_faq",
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
}

MARKS = {name: 1 << bit for bit, name in enumerate(_PATTERNS | _TAGS)}
TAG_MARKS = {
    tag: sum(MARKS[name] for name, tags in _TAGS.items() if tag in tags.split())
    for tag in " ".join(_TAGS.values()).split()
}

_COMPILED = [(MARKS[name], re.compile(pattern)) for name, pattern in _PATTERNS.items()]
_WORD = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# Such a class tells of the story's subject or the page's state, not of the element.
_NOT_ABOUT_ELEMENT = re.compile(r"(?:tag|category|has|no|with|without)-|.*[:\[]")
_LONGEST_NAME = 80


def marks(*names: str) -> int:
    """The named marks together."""
    return sum(MARKS[name] for name in names)


def name_words(names: str) -> list[str]:
    """The words of class names and ids, however they are joined."""
    return [word.lower() for word in _WORD.findall(names)]


@lru_cache(maxsize=1 << 14)
def read_marks(names: str) -> int:
    """The marks of an attribute that holds names, such as `class`."""
    found = 0
    for name in names.split():
        found |= _name_marks(name[:_LONGEST_NAME])
    return found


@lru_cache(maxsize=1 << 15)
def _name_marks(name: str) -> int:
    if _NOT_ABOUT_ELEMENT.match(name):
        return 0
    found = 0
    for word in _WORD.findall(name):
        found |= _word_marks(word)
    return found


@lru_cache(maxsize=1 << 15)
def _word_marks(word: str) -> int:
    edged = f"_{word.lower()}_"
    return sum(mark for mark, pattern in _COMPILED if pattern.search(edged))
