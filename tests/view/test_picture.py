"""The table as a picture."""

from xml.etree import ElementTree

import pytest
from helpers import position
from hypothesis import given
from hypothesis import strategies as st

import spades
from spades import strategies, svg

SVG = "{http://www.w3.org/2000/svg}"


def parts(picture, tag):
    return list(ElementTree.fromstring(picture).iter(SVG + tag))


def drawn_cards(picture):
    """The group that draws each card, by the card's text."""
    groups = [(group.find(SVG + "title"), group) for group in parts(picture, "g")]
    return {str(spades.Card.parse(title.text)): g for title, g in groups if title is not None}


def paper(group):
    return group.find(SVG + "rect").attrib


@given(strategies.states(), st.sampled_from([None, 0, 1, 2]))
def test_a_picture_draws_the_hand_and_the_trick_and_no_other_card(state, seat):
    seat = seat and seat % state.rules.players
    view = spades.view(state, seat)
    picture = svg.table(view)
    trick = view.trick or (view.tricks[-1].cards if view.tricks else ())
    cards = drawn_cards(picture)
    assert set(cards) == {str(card) for card in (*trick, *(view.hand or ()), view.offered) if card}
    assert all(0 <= int(paper(card)["x"]) <= 640 - 56 for card in cards.values())
    backs = len(parts(picture, "rect")) - len(cards) - 1
    assert backs == (0 if seat is None or view.hand else view.hand_sizes[seat])
    assert picture == picture._repr_svg_() == view._repr_svg_()


def test_the_viewer_sits_at_the_bottom_and_sees_which_cards_are_legal():
    cards = drawn_cards(svg.table(spades.view(position(moves="3 3 3 3 2C 4C"), 2)))
    opposite, right, legal, barred = (paper(cards[card]) for card in ("2C", "4C", "6C", "AS"))
    assert int(opposite["x"]) < int(right["x"])
    assert int(opposite["y"]) < int(right["y"]) < int(legal["y"])
    assert legal["fill"] == opposite["fill"] != barred["fill"]


@pytest.mark.parametrize(("seat", "backs"), [(0, 13), (None, 0)])
def test_a_face_down_hand_is_drawn_as_backs_and_a_spectator_has_none(seat, backs):
    picture = svg.table(spades.view(position(scores=[0, 100]), seat))
    assert not drawn_cards(picture)
    assert len(parts(picture, "rect")) == 1 + backs


def test_each_face_shows_its_rank_in_the_colour_of_its_suit():
    cards = drawn_cards(svg.cards("2C TD QH AS")).values()
    ranks = [card.find(SVG + "text") for card in cards]
    assert [rank.text for rank in ranks] == ["2", "10", "Q", "A"]
    club, diamond, heart, spade = (rank.get("fill") for rank in ranks)
    assert club == spade != diamond == heart
    assert len({card.find(SVG + "path").get("d") for card in cards}) == 4


def test_top_trumps_are_marked_and_jokers_named():
    cards = drawn_cards(svg.cards("BJ LJ 2D 3D", rules=spades.JJDD))
    assert paper(cards["BJ"])["fill"] == paper(cards["2D"])["fill"] != paper(cards["3D"])["fill"]
    assert [len(cards[card].findall(SVG + "path")) for card in ("2D", "3D")] == [2, 1]
    assert [text.text for text in cards["LJ"].iter(SVG + "text")] == ["LITTLE", "JOKER"]
    assert paper(drawn_cards(svg.cards("2D"))["2D"])["fill"] == paper(cards["3D"])["fill"]
    assert parts(svg.cards(""), "title")[0].text == "No cards"


@given(st.text())
def test_names_stay_text(name):
    names = ['<a b="c">&amp;', name, "\x00\ud800\uffff", "W" * 99]
    picture = svg.table(spades.view(position(), 0), names=names)
    shown = [text.text for text in parts(picture.encode(), "text")]
    assert names[0] in shown
    assert "W" * 15 + "… (dealer)" in shown
    tags = {part.tag.removeprefix(SVG) for part in ElementTree.fromstring(picture).iter()}
    assert tags == {"svg", "title", "rect", "text", "g", "path"}


def test_a_state_is_not_drawn_because_it_holds_every_hand():
    with pytest.raises(TypeError, match="a seat's view"):
        svg.table(position())
