import pytest

from webapp.core.checking.crashes import place_of

SANITIZER = """==7==ERROR: AddressSanitizer: SEGV on unknown address 0x8
    #0 0x7f1 in strlen ../../../../src/libsanitizer/sanitizer_common/sanitizer_libc.cpp:167
    #1 0x7f2 in __pthread_kill_implementation nptl/pthread_kill.c:44
    #2 0x551 in std::vector<int>::at(unsigned long) /usr/include/c++/12/bits/stl_vector.h:1175
    #3 0x552 in find(char const*, int) /home/ann/week 3/words.h:12:5
    #4 0x553 in main /home/ann/week 3/ladder.cpp:40
"""


@pytest.mark.parametrize(
    ("report", "place"),
    [
        (SANITIZER, " in words.h, line 12"),
        ("    #0 0x10 in main ladder.c:9", " in ladder.c, line 9"),
        ("a.out: ./ladder.c:31: search: Assertion `end < 0' failed.", " in ladder.c, line 31"),
        ("Assertion failed: (n), function main, file ladder.c, line 5.", " in ladder.c, line 5"),
        (r"Assertion failed: n, file C:\work\ladder.cpp, line 6", " in ladder.cpp, line 6"),
        ("a.out: malloc.c:2379: sysmalloc: Assertion `old_top' failed.", ""),
        ("/usr/include/c++/12/bits/stl_vector.h:1123: Assertion '__n < size()' failed.", ""),
        ("Opened the file at ladder.c:20\nSegmentation fault", ""),
    ],
)
def test_a_crash_in_c_is_placed_in_the_students_own_file_or_nowhere(report, place):
    assert place_of(report) == place
