from mushgm.reuse import reused


def row(name, tags):
    return [name, *tags]


def test_equal_values_get_the_same_result_and_others_their_own():
    first = reused(row, "ann", "Ann", ["down"])
    assert reused(row, "ann", "Ann", []) == ["Ann"]
    assert reused(row, "ann", "Ann", ["down"]) is first


def test_what_is_kept_is_bounded():
    first = reused(row, "bob", "Bob", [])
    for number in range(5_000):
        reused(row, number, "Extra", [])
    assert reused(row, "bob", "Bob", []) is not first
