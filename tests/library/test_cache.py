import pytest

from webapp.library.cache import Cache


def test_a_value_larger_than_the_cache_outlasts_small_ones():
    cache, builds = Cache(most_bytes=10_000), []
    for key, size in [("huge", 99), ("a", 4), ("huge", 99), ("b", 4), ("c", 4), ("huge", 99)]:
        cache.get(key, lambda key=key: builds.append(key), lambda _, size=size: 1000 * size)
    assert builds == ["huge", "a", "b", "c"]
    cache.get("another", lambda: None, lambda _: 99_000)
    assert cache.get("huge", lambda: "built again", len) == "built again"


def test_large_values_of_different_kinds_do_not_push_each_other_out():
    cache, builds = Cache(most_bytes=10_000), []
    for kind in ["index", "map", "graph"] * 2:
        cache.get(f"the {kind}", lambda kind=kind: builds.append(kind), lambda _: 99_000, kind)
    assert builds == ["index", "map", "graph"]


def test_long_keys_take_up_room_though_their_values_are_small():
    cache = Cache(most_bytes=100_000)
    keys = [("map", str(number) * 20_000) for number in range(10)]
    for key in keys:
        cache.get(key, lambda: "", len)
    assert cache.get(keys[-1], lambda: "built again", len) == ""
    assert cache.get(keys[0], lambda: "built again", len) == "built again"


def test_the_cache_drops_the_least_recently_used():
    cache, builds = Cache(most_bytes=10_000), []
    for key in "abacab":
        cache.get(key, lambda key=key: builds.append(key) or key * 4000, len)
        assert cache.bytes_held <= 10_000
    assert builds == list("abcb")


def test_a_failed_build_is_tried_again():
    cache = Cache(10)
    with pytest.raises(ZeroDivisionError):
        cache.get("key", lambda: 1 / 0, len)
    assert cache.get("key", lambda: "ok", len) == "ok"
