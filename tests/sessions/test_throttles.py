import pytest

from mushgm.sessions.throttles import Pace, Quota


def test_a_burst_runs_at_once_and_the_rest_at_the_steady_rate():
    pace = Pace(per_second=4, burst=3)
    assert [pace.spend(1, now=50) for _ in range(3)] == [0, 0, 0.25]
    assert [pace.spend(1, now) for now in (50.25, 50.5)] == [0.25, 0.25]


def test_a_long_rest_earns_one_burst_and_no_more():
    pace = Pace(per_second=4, burst=3)
    pace.spend(3, now=0)
    assert [pace.spend(1, now=9999) for _ in range(3)] == [0, 0, 0.25]


@pytest.mark.parametrize(("per_second", "burst"), [(0, 100), (10, 0)])
def test_zero_lifts_the_pace(per_second, burst):
    assert Pace(per_second, burst).spend(1_000_000, now=0) == 0


def test_a_quota_is_for_one_address_and_frees_up_as_time_passes():
    quota = Quota(2, seconds=600)
    quota.count("a", now=0)
    assert quota.wait("a", now=0) == 0
    quota.count("a", now=100)
    assert [quota.wait("a", 100), quota.wait("b", 100), quota.wait("a", 600)] == [500, 0, 0]
    quota.count("a", now=600)
    assert quota.wait("a", now=600) == 100


def test_zero_lifts_a_quota():
    quota = Quota(0, seconds=600)
    quota.count("a", now=0)
    assert quota.wait("a", now=0) == 0


def test_a_quota_forgets_the_oldest_of_very_many_addresses():
    quota = Quota(1, seconds=600)
    for number in range(10_001):
        quota.count(str(number), now=0)
    assert [quota.wait("0", now=0), quota.wait("1", now=0)] == [0, 600]
