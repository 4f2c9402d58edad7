import pytest

from tests.cases import LECTURE, html_text


def test_only_the_named_sections_are_kept_in_the_documents_own_order(cli, tmp_path):
    assert cli("build", LECTURE, "--sections", "method,data", "-o", "r.html").status == 0
    text = html_text(tmp_path / "r.html")
    assert text.index("1 · Data") < text.index("2 · Method") and "3 · " not in text


@pytest.mark.parametrize("kind", ["review", "summary"])
def test_an_unknown_section_is_refused_naming_the_valid_ones(cli, tmp_path, kind):
    outcome = cli("build", LECTURE, "--kind", kind, "--sections", "exercises", "-o", "r.html")
    assert outcome.status == 2 and "“exercises”" in outcome.err and "Use summary, " in outcome.err
    assert not (tmp_path / "r.html").exists()


def test_a_handout_can_keep_its_exercises_alone(cli, tmp_path):
    assert cli("build", LECTURE, "--kind", "handout", "--sections", "exercises", "-o", "r.html").status == 0
    text = html_text(tmp_path / "r.html")
    assert "Exercise 7" in text and "The workflow" not in text
    refusal = cli("build", LECTURE, "--kind", "handout", "--sections", "exercices", "-o", "r.html")
    assert refusal.status == 2 and "Use notes, workflow, matrix, " in refusal.err


def test_sections_with_nothing_to_show_are_refused(cli):
    outcome = cli("build", LECTURE, "--sections", "comparison", "-o", "r.html")
    assert outcome.status == 2 and "would be empty" in outcome.err
