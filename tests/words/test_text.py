"""Terms, typed queries and spreadsheets."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from framehound import FramehoundError, UsageError
from framehound.records.facts import FactFilter
from framehound.records.spreadsheets import read_spreadsheet, spreadsheet_text
from framehound.records.terms import terms_of
from framehound.search.keywords import Keywords


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Café", "CAFE"),
        ("Cafe\u0301", "café"),
        ("Straße", "strasse"),
        ("Łódź", "lodz"),
        ("Tromsø", "tromso"),
        ("İstanbul", "istanbul"),
        ("ΑΘΉΝΑ", "αθηνα"),
        ("Ёлка", "елка"),
        ("ＴＯＫＹＯ", "tokyo"),
        ("IMG_0042", "img0042"),
        ("dogs beaches boxes cities movies horses buses", "dog beach box city movie horse bus"),
    ],
)
def test_spellings_of_one_word_have_the_same_terms(written, typed):
    assert terms_of(written) == terms_of(typed) != []


def test_vowel_signs_stay_and_unspaced_scripts_are_split():
    assert terms_of("काम") != terms_of("कम")
    assert terms_of("東京タワー🐕") == ["東", "京", "タ", "ワ", "ー", "🐕"]


@given(st.text())
def test_terms_hold_no_query_syntax(text):
    for term in terms_of(text):
        assert all(character.isalnum() or not character.isascii() for character in term)


def test_only_a_pair_of_quotes_makes_a_phrase():
    keywords = Keywords.of('the “red bus” NOT night "')
    assert keywords.quoted == (("red", "bus"),)
    assert keywords.loose == (("not",), ("night",))
    assert Keywords.of("the").loose == (("the",),)


@pytest.mark.parametrize(
    ("taken", "since", "until"),
    [
        (2020, "2020-01-01", "2021-01-01"),
        ("2019", "2019-01-01", "2020-01-01"),
        ("2019-12", "2019-12-01", "2020-01-01"),
        ("2019/2", "2019-02-01", "2019-03-01"),
        ("2020-02-29", "2020-02-29", "2020-03-01"),
    ],
)
def test_a_period_runs_to_the_start_of_the_next(taken, since, until):
    assert FactFilter.of(taken=taken) == FactFilter(since, until)


@pytest.mark.parametrize(
    "options",
    [{"after": "01/02/2024"}, {"taken": "2019-02-30"}, {"near": "120,10"}, {"radius": 3}],
)
def test_impossible_filters_are_refused(options):
    with pytest.raises(UsageError):
        FactFilter.of(**options)


cells = st.text("ab=+-@'\",;\né ").map(str.strip)


@given(st.lists(st.tuples(cells.filter(bool), cells), max_size=4))
def test_cells_come_back_as_they_were_written(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "cells.csv"
    path.write_bytes(spreadsheet_text(["path", "note"], rows).encode())
    assert [tuple(row.cells.values()) for row in read_spreadsheet(path, ["path"])] == rows


def test_formulas_are_defused_and_numbers_are_not():
    assert spreadsheet_text(["a", "b"], [["=1+1", -2.5]]).endswith("'=1+1,-2.5\r\n")


@pytest.mark.parametrize("delimiter", ",;\t")
def test_titles_and_empty_rows_are_passed_over(tmp_path, delimiter):
    text = '\ufeffOur archive||\r\n\r\n Path |Note|\r\n||\r\na.jpg|"x, y; z"|\r\nb.jpg\r\n'
    (tmp_path / "a.csv").write_bytes(text.replace("|", delimiter).encode())
    rows = read_spreadsheet(tmp_path / "a.csv", ["path"])
    assert [(row.line, row.cells) for row in rows] == [
        (5, {"path": "a.jpg", "note": "x, y; z"}),
        (6, {"path": "b.jpg", "note": ""}),
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"file,note\n", "no header row"),
        (b"path\ncaf\xe9.jpg\n", "CSV UTF-8"),
        (b"path,note\na.jpg,red,bus\n", "line 2"),
        (b'path,note\na.jpg,"red\nb.jpg,bus\n', "quote missing"),
    ],
)
def test_a_bad_spreadsheet_is_refused_with_its_cause(tmp_path, data, cause):
    (tmp_path / "a.csv").write_bytes(data)
    with pytest.raises(FramehoundError, match=cause):
        read_spreadsheet(tmp_path / "a.csv", ["path"])
