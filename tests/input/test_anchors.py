from logdoctor.input.anchors import AnchorFinder, fragment_table, fragments_of


def test_an_ordinary_word_that_is_half_an_anchor_is_not_searched_for_again():
    finder = AnchorFinder(fragment_table(fragments_of(b"segmentation fault")))
    block = b"segmentation mask saved\n" * 2000 + b"Segmentation fault\n"
    assert len(finder.candidate_lines(block)) == 2001
    assert finder.without_noisy_literals(block, frozenset()).candidate_lines(block) == [48000]
