"""A student's output -> findings.

morphs, ladders, passages   judge one task's output, and return a findings.Report
ladder_log, passage_log     find the answers among a program's prompts
ladder_causes, odds         name the likely bug
cases, trials, kits         the inputs that expose those bugs, to run a program on or to hand out
submissions, marks          a class's files -> a row for each student
"""
