import json
import re


def test_a_changed_bonus_is_stepped_through_and_saved(visit):
    visitor = visit("/hold-and-win")
    assert "1 round in 92" in visitor.answer
    visitor.type("Bonus 1 in", "150")
    visitor.type("Coin chance (%)", "0,0")
    assert "1 round in 150" in visitor.answer

    visitor.tab("One bonus")
    visitor.click("Next respin")
    assert "Respin 1 collects nothing" in visitor.answer
    visitor.click("To the end")
    assert "Respin 3" in visitor.answer
    assert "step=3" in visitor.link

    visitor.unfold("This game")
    assert json.loads(visitor.download(re.compile("Game file")))["bonus_one_in"] == 150
