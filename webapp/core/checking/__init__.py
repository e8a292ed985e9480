"""An assignment and its cases; answers -> verdicts -> a report.

assignment, cases/, kits      what is asked, the inputs that expose bugs, and the kit to hand out
ladder/, morphs/, writer/     a task's one judge, and the readers that bring it answers or doubts
examination, logs, lab/       the three callers: a program is run, has printed, or has returned
findings, causes              what a judge says, and the bug behind it
rubric, report, exports       the points, the one report, and the files that carry it
course_sites/                 a site's download -> students' work; marks -> its gradebook
"""
