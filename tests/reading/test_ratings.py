import pytest

from tests.reading.saved_files import read

REVIEWS = ("The kettle boils quickly and quietly.", "The lid came off after a week of use.")


@pytest.mark.parametrize(
    ("names", "cells", "ratings"),
    [
        ("Operating system,Rating", ["10 Pro,5", "7,1"], [5, 1]),
        ("Rating count,Helpfulness score,star_rating", ["3,2,5", "4,9,1"], [5, 1]),
        ("Score,Stars (1-5)", ["7,4", "2,3"], [4, 3]),
        ("Id,reviewRating", ["7,4", "2,3"], [4, 3]),
        ("Id,Score", ["1,9/10", "2,4/10"], [9, 4]),
        ("Id,Score", ["1,5/10", "2,2/10"], [2.5, 1]),
        ("Id,Rating", ["1,90/100", "2,10/100"], [4.5, 0.5]),
        ("Id,Rating", ["1,4.333", "2,4.99"], [4.3, 5]),
        ("Id,Rating", ["1,N/A", "2,★★☆☆☆"], [None, 2]),
        ("Id,sentiment_score", ["1,0.9", "2,0.1"], [None, None]),
    ],
)
def test_each_row_has_its_own_rating(tmp_path, names, cells, ratings):
    lines = [f"{names},Review", *map(",".join, zip(cells, REVIEWS, strict=True))]
    document = read(tmp_path, "reviews.csv", "\n".join(lines).encode())
    assert [document.rating_at(document.text.index(one)) for one in REVIEWS] == ratings


def test_a_row_of_totals_is_no_review(tmp_path):
    lines = ["Id,Rating,Review", f"1,9,{REVIEWS[0]}", f"2,4,{REVIEWS[1]}", "Total,13,"]
    document = read(tmp_path, "reviews.csv", "\n".join(lines).encode())
    assert [document.rating_at(document.text.index(one)) for one in REVIEWS] == [9, 4]
