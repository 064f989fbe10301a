from workbench.post.drawing.fonts import missing_letters


def test_latin_greek_and_cyrillic_are_all_there():
    assert missing_letters("Łódź Ἀθῆναι Москва 174¾ †\n\t") == []


def test_each_missing_letter_is_listed_once_in_order():
    assert missing_letters("艦隊 of 艦") == ["艦", "隊"]


def test_letters_that_would_be_printed_backwards_count_as_missing():
    assert missing_letters("צי") == ["צ", "י"]
