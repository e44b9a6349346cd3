from pathlib import Path

import gamekit


def test_a_save_opens_although_it_lacks_the_passes_that_now_hide_a_hand():
    state = gamekit.restore(Path(__file__).with_name("skipped_question.json").read_text("utf-8"))
    assert (state.scores, state.turn, state.to_move) == ([14, 9], 6, 1)
    assert gamekit.restore(state.save()).log(0) == state.log(0)


def test_a_recorded_pass_is_not_spent_on_a_question_that_was_skipped():
    path = Path(__file__).with_name("skipped_question_before_a_pass.json")
    state = gamekit.restore(path.read_text("utf-8"))
    assert (state.scores, state.turn, state.to_move) == ([2, 2], 5, 0)
