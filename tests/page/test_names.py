import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.page.names import find_mentions, split_names

SEEDED = settings(derandomize=True, deadline=None, database=None)
NAMES = ["Ada Quill", "Bram van Olst", "Cleo O’Marsh", "Jean-Luc Tanner", "Édie K. Frost", "Фёдор Лапшин"]


@pytest.mark.parametrize(
    ("byline", "names"),
    [
        ("By Ada Quill, Chief Reporter", ["Ada Quill"]),
        ("By Ada Quill in Leeds and Bram van Olst in Delft", ["Ada Quill", "Bram van Olst"]),
        ("Dr. Ada Quill, PhD, MPH", ["Ada Quill"]),
        ("Words by Ada Quill | Photos by Dov Tanner", ["Ada Quill"]),
        ("Ada Quill ada@paper.example", ["Ada Quill"]),
        ("Von Maike von Ahlen und Lutz Rehm", ["Maike von Ahlen", "Lutz Rehm"]),
        ("Par Odile Vernhes et Loïc Sabatier", ["Odile Vernhes", "Loïc Sabatier"]),
        ("di Nereo Baldassi", ["Nereo Baldassi"]),
        ("Haber: İpek Akçam", ["İpek Akçam"]),
        ("Текст: Зоя Лапшина Фото: Лев Сафронов", ["Зоя Лапшина"]),
        ("بقلم ليلى الحمداني", ["ليلى الحمداني"]),
        ("记者 柳青禾 毕文 责任编辑：高原", ["柳青禾", "毕文"]),
        ("記者葉佩珊屏東6日電", ["葉佩珊"]),
        ("取材・文／早瀬 千尋", ["早瀬 千尋"]),
        ("한지우 기자", ["한지우"]),
        ("By Di Wang and Thu Nguyen", ["Di Wang", "Thu Nguyen"]),
        ("By Su Mon, Thu, March 5, 2026", ["Su Mon"]),
        ("Ada Quill Mon 2 March", ["Ada Quill"]),
        ("By Ada Quill, 4th March 2026", ["Ada Quill"]),
        ("Ada Quill Mar. 4, 2026", ["Ada Quill"]),
        ("By Edie May 4 June 2026", ["Edie May"]),
        ("Edie May 04.06.2026", ["Edie May"]),
        ("Зоя Лапшина, 4 марта 2026", ["Зоя Лапшина"]),
        ("Edited by Gwen Harlow", []),
        ("", []),
    ],
)
def test_a_byline_gives_its_writers_alone(byline, names):
    assert split_names(byline) == names


def test_names_that_run_together_are_offered_apart():
    byline = "南湾晚报柳青禾毕文"
    assert {"柳青禾", "毕文"} <= {byline[mention.start : mention.end] for mention in find_mentions(byline)}


@SEEDED
@given(
    st.sampled_from(["", "By ", "Written by ", "Автор: ", "Par "]),
    st.lists(st.sampled_from(NAMES), min_size=1, max_size=4, unique=True),
    st.sampled_from([", ", " and ", " & ", " und ", "; "]),
    st.sampled_from(["", ", Staff Writer", " | Edited by Gwen Harlow", " (Photo: Gwen Harlow)"]),
)
def test_a_written_byline_reads_back(opening, names, conjunction, ending):
    assert split_names(opening + conjunction.join(names) + ending) == names


@settings(SEEDED, max_examples=500)
@given(
    st.lists(
        st.sampled_from([*NAMES, *"-·,/( İ文王台北报", "by ", " and ", "Dr. ", "记者", "来源：", ", PhD"]), max_size=12
    )
)
def test_any_text_gives_only_its_own_words(pieces):
    text = "".join(pieces)
    assert all(0 <= mention.start < mention.end <= len(text) for mention in find_mentions(text))
    assert all(name in " ".join(text.split()) for name in split_names(text))
