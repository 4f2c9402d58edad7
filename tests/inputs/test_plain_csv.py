import pytest

from tests.cases import EIGHT


@pytest.mark.parametrize("positive, negative", [("1", "-1"), ("1.0", "0.0"), ("Yes", "no"), ("positivo", "negativo")])
def test_usual_labels_name_the_positive_class(cli, positive, negative):
    text = EIGHT.replace("\n1,", f"\n{positive},").replace("\n0,", f"\n{negative},")
    assert cli("build", "p.csv", "--json", files={"p.csv": text}).json["models"][0]["auc"]["value"] == 0.6875


def test_each_file_gives_its_model_its_name(cli):
    result = cli("build", "rf.csv", "gbm.csv", "--json", files={"rf.csv": EIGHT, "gbm.csv": EIGHT}).json
    assert [model["name"] for model in result["models"]] == ["rf", "gbm"]


@pytest.mark.parametrize(
    "text, words",
    [
        (EIGHT + "1,oops\n", ["p.csv", "line 10", "score", "oops"]),
        (EIGHT + "1,inf\n", ["line 10", "inf"]),
        ("y,score\n", ["p.csv"]),
        ("", ["p.csv"]),
        ("y,score\nchurn,0.9\nstay,0.2\n", ["churn", "stay", "--positive"]),
    ],
)
def test_bad_input_names_the_place_and_the_cause(cli, text, words):
    outcome = cli("build", "p.csv", "--json", files={"p.csv": text})
    assert (outcome.status, outcome.out) == (2, "")
    assert [word for word in words if word not in outcome.err] == []
