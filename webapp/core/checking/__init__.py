"""An assignment and its cases; answers -> findings -> a mark.

assignment, cases/, plans     what is asked, the inputs that expose bugs, and the two together
kits                          the task sheet, data and cases to hand out
ladder/, morphs/, writer/     read one task's answers, from a log or a run, and judge them
examination, runs, verdicts   put a whole program through its cases
outputs, kit_output, marking  mark what a student hands in as a program's output
lab/                          judge what the lab's functions return
findings, marks, exports      what was found, the points, and the files that carry them
course_sites/                 a site's download -> students' work; marks -> its gradebook
"""
