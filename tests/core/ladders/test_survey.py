import networkx as nx
from hypothesis import given

from tests.core.ladders.samples import dictionaries, model_graph, outside_graph
from webapp.core import WordGraph
from webapp.core.ladders.survey import survey


@given(dictionaries)
def test_the_survey_agrees_with_networkx(words):
    row = survey(WordGraph(words), 3)
    model = model_graph(words)
    assert (row.words, row.links) == (len(words), model.number_of_edges())
    assert row.islands == nx.number_connected_components(model)
    assert row.largest_island == max(map(len, nx.connected_components(model)))
    assert row.lonely == sorted(nx.isolates(model))
    assert sorted(row.joined) == sorted(
        sorted(c) for c in nx.connected_components(model) if len(c) > 1
    )
    degrees = sorted((degree for _, degree in model.degree if degree), reverse=True)
    assert [degree for _, degree in row.best_connected] == degrees[:10]


def test_knuths_graph(reference):
    row = survey(outside_graph(reference, "knuth-sgb-words.txt"), 5)
    assert (row.words, row.links, row.islands, len(row.lonely)) == (5757, 14135, 853, 671)
