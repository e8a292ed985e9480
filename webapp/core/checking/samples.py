"""What a faulty program prints for each task, to show the checker at work."""

from webapp.core.checking.assignment import TaskName

SETTINGS: dict[TaskName, dict[str, str]] = {
    "ladder": {},
    "morphs": {"dictionary": "dozen"},
    "writer": {"text": "tiny"},
}
OUTPUTS: dict[TaskName, str] = {
    "ladder": "A ladder from cat to dog:\ncat cot cog dog\n"
    "A ladder from cold to warm:\ncold cord ward warm\n"
    "A ladder from love to hate:\nlove live lave late hate\n",
    "morphs": """\
bag: big, bog
bat: cat, hat
big: bag, bog
bog: bag, big, cog, dog
cat: bat, cot, cut, hat
cog: bog, dog
cot: cat, cut, dot, hot
cut: cat, cot
dog: bog, cog
dot: cot, hot
hat: bat, cat, hot
hot: cot, dot, hat
""",
    "writer": "... we walk by the sea and we run to the river ...\n",
}
