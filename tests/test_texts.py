import pytest

from natlog.errors import InputError
from natlog.texts import MAX_PREMISE, check_pair, check_text, printable


@pytest.mark.parametrize(
    "text",
    [
        "他给他妈妈打了电话。",
        "彼は駅まで歩いた。",
        "Собака бежит по парку.",
        "الكلب يركض في الحديقة",
        "कुत्ता पार्क में दौड़ता है",
        "Ο σκύλος τρέχει.",
        "Une femme lit un journal dans le train.",
        "Die Kinder spielen mit einem Ball auf der Wiese.",
        "Los niños juegan con una pelota en el parque.",
        "Una donna legge il giornale sul treno.",
        "Uma mulher está lendo um jornal no trem.",
        "Een vrouw leest de krant in de trein en zit naast het raam.",
        "Çocuklar bahçede bir topla oynuyor ve gülüyor.",
        "Một người phụ nữ đang đọc báo.",
    ],
)
def test_other_languages_are_refused(text):
    with pytest.raises(InputError, match="not English"):
        check_text(text)


@pytest.mark.parametrize(
    "text",
    [
        "turtle",
        "42",
        "José met Zoë at a café in São Paulo.",
        "Rio de Janeiro y Plaza de los Toros",
        "The sign says 出口 in red.",
        "α is less than β",
        "A naïve fiancée ate crème brûlée with the maître d'.",
        "She said c'est la vie and ordered à la carte.",
        "Men die in war.",
        "A dog 🐕 runs.",
    ],
)
def test_english_with_borrowings_passes(text):
    assert check_text(text) == text


@pytest.mark.parametrize(
    "pair", [("Der Zug kommt.", "Ein Zug kommt."), ("Todos los gatos duermen.", "Algunos gatos duermen.")]
)
def test_two_short_texts_count_together(pair):
    with pytest.raises(InputError, match="not English"):
        check_pair(*pair)


@pytest.mark.parametrize(
    "pair", [("El Niño arrived.", "Le Monde reported."), ("Zoë loves cafés.", "Zoë loves crêpes.")]
)
def test_short_english_with_foreign_names_passes(pair):
    assert check_pair(*pair) is None


@pytest.mark.parametrize(
    ("premise", "cause"),
    [
        (" \u200b\n", "premise is empty"),
        ([], "premise is empty"),
        (["A dog runs.", ""], "premise is empty"),
        (None, "premise is missing"),
        (b"A dog.", "type bytes"),
        ("a " * MAX_PREMISE, "200,000 characters and the limit is 100,000"),
        (["a " * 30_000] * 2, "the limit is 100,000"),
        ("!" * 5_000, "word of more than"),
        ("caf\udce9", "--encoding"),
    ],
    ids=range(9),
)
def test_unusable_texts(premise, cause):
    with pytest.raises(InputError, match=cause):
        check_pair(premise, "A dog runs.")


def test_printable():
    assert printable("a\x1b[2J\x9b\u202e\n é") == "a\\x1b[2J\\x9b\\u202e\\n é"
    assert printable("a\n\r", keep="\n") == "a\n\\r"
