"""The games that the browser keeps, and their way out and back in."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from minesweeper import replays, review
from minesweeper.web.playing import imports
from tests.minesweeper.web.playing.player import Player, link_to

BOARD = f"#play&link={link_to('-*-*-/-----/-----/--o--')}"
FIXTURE = Path(__file__).parents[3] / "fixtures" / "history-v1.json"
_FILL_UP = """() => {
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""


def rows_of(player):
    return player.page.locator("#game-list li")


def test_an_export_of_the_first_format_comes_in_whole_and_goes_out_the_same(player):
    page, history = player.page, json.loads(FIXTURE.read_bytes())
    player.visit("#history")
    player.reads("#past", "No games yet")
    page.set_input_files("#history-file", FIXTURE)
    player.reads("#toast", "Imported 5 games, 1 review and 2 drills.")
    # The quickest win took a hint, and the unfinished game is no loss.
    player.reads("#kinds", "4x5/2, classic, from a link6.00 s50%1 of 2won 1 of 1")
    player.click("4x5")
    player.reads("#plots", "0.667 on average")
    player.reads("#plots", "0.5 on average")
    expect(rows_of(player).filter(has_text="Lost")).to_contain_text("1 mistake")
    assert review.review(replays.from_bytes(player.download("Download"))).mode == "kind"

    again = json.loads(player.download("Export"))
    history["games"][1]["tally"] = again["games"][1]["tally"]  # which the file left to be judged
    assert again == history
    history["games"] += [{**history["games"][0], "saved": history["games"][0]["saved"][:-40]}, 7]
    player.send("drop", files=[("more.json", json.dumps(history).encode())])
    player.reads("#toast", "Imported 0 games, 0 reviews and 0 drills. 8 were here already.")
    player.reads("#notice", "game 6 was left out: the saved game is cut off or damaged")
    for content, cause in {
        FIXTURE.read_bytes()[:-9]: "cut off",
        json.dumps(history | {"version": 2}).encode(): "newer release",
    }.items():
        player.send("drop", files=[("other.json", content)])
        player.reads("#notice", cause)

    player.visit("#review")
    player.reads("#game-name", "<i>zażółć</i>.npz")
    player.visit("#history")
    player.click("Clear")
    player.press("Enter")
    page.reload()
    expect(rows_of(player)).to_have_count(5)
    player.click("Clear")
    player.click("Delete everything")
    expect(page.locator("#past-empty")).to_be_visible()
    expect(page.locator("#export")).to_be_disabled()


def test_a_closed_tab_loses_no_game_and_two_tabs_overwrite_nothing(player):
    context = player.page.context
    with Player(context.new_page(), player.address) as closed:
        closed.start(BOARD, "from a link")
        closed.click_cells((0, 0))
        closed.game()
        closed.visit("#history")
        earlier = closed.download("Export")
    with Player(context.new_page(), player.address) as other:
        for each in player, other:
            each.start("#play", "from a link")
            each.sees(".----/...../...../.....", "field")
        other.click_cells((0, 1))
        other.reads("#advice", "A mistake")
        player.click_cells((0, 2), (0, 4))
        player.reads("#toast", "another tab")
        player.reads("#advice", "Played with a board already seen")
    player.visit("#history")
    player.send("drop", files=[("earlier.json", earlier)])
    player.reads("#toast", "Imported 0 games")
    expect(rows_of(player).locator("b")).to_contain_text(["Won", "Lost"])
    expect(rows_of(player)).to_have_count(2)


def test_full_storage_is_told_once_and_play_goes_on(player):
    page = player.page
    player.start(BOARD, "from a link")
    player.click_cells((0, 1))
    player.reads("#advice", "A mistake")
    player.click("Try again")
    player.reads("#advice", "already seen")
    page.evaluate(_FILL_UP)
    player.click_cells((0, 0))
    player.reads("#notice", "storage is full")
    player.click("Dismiss")
    page.wait_for_timeout(100)  # the board takes the notice's room
    player.click_cells((0, 2), (0, 4))
    player.reads("#advice", "No mistakes")
    expect(page.locator("#notice")).to_be_hidden()
    player.click("History", "link")
    player.reads("#unstored", "would not store 1 game")
    assert len(json.loads(player.download("Export"))["games"]) == 2
    page.reload()
    expect(rows_of(player)).to_contain_text(["Lost"])
    # Firefox reports an error if the page is left while its solver loads.
    expect(page.locator("#solver")).to_have_attribute("data-state", "ready")


@pytest.mark.parametrize(
    ("section", "change", "fault"),
    [
        ("games", {"id": "1" * 13 + "-a\n"}, "its id"),
        ("games", {"origin": "<b>"}, "its origin"),
        ("games", {"origin": "2027-13-45"}, "its origin"),
        ("games", {"saved": "not base64"}, "ase64"),
        ("games", {"saved": None}, "not laid out"),
        ("games", {"tally": {}}, "it has no 'wins'"),
        ("reviews", {"replay": "AAAA"}, ""),
        ("reviews", {"file": 7}, "not laid out"),
        ("reviews", {"tally": {"wins": "1"}}, "counts"),
        ("drills", {"pattern": "<b>"}, "its pattern"),
        ("drills", {"seconds": "1"}, "no time"),
        ("drills", {"board": {"rows": 1, "cols": 3, "cells": "-1-", "mines": 1}}, "no cell"),
    ],
)
def test_a_faulty_entry_is_named_and_the_next_is_taken(section, change, fault):
    entry = json.loads(FIXTURE.read_bytes())[section][0]
    faulty, sound = imports.checked(section, [entry | change, entry])["outcomes"]
    assert fault in faulty["fault"]
    kept = entry.keys() - {"replay"}
    assert {key: sound["record"][key] for key in kept} == {key: entry[key] for key in kept}
