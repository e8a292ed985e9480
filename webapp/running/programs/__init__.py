"""Build, confine and run students' programs. Only the command line may import this.

whole_class, building, program   a class's source -> a program each -> a run for each case
functions                        the lab's checks on a Python file
runner, processes                one run: type its input, watch its limits, and end it
confinement, tools, workspace    what a program may read and write
"""
