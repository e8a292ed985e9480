"""Judge the lab's functions by what they return.

stages           the two tracks, and the function that each stage asks for
trials           the calls to make, and what came back
harness          makes the calls: in the browser's Python, or in a process of the command's
ladder_track, writer_track    each function's trials, and their judge
troubles         an error or an endless loop, in plain words
stand_ins        right functions, with which a later stage is tried again
tryouts          Run and Watch: one call on data of the student's choice
examination      a track's trials -> a result for each stage -> a report
"""
