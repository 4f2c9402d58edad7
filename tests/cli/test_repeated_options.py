import pytest

from evalreport.settings import OPTIONS
from evalreport.settings.declaration import flag
from tests.cases import EIGHT

SINGLE = [flag(name) for name, option in OPTIONS.items() if option.metavar and not option.repeats]


@pytest.mark.parametrize("option", [*SINGLE, "--export", "--config"])
def test_a_single_valued_option_given_twice_is_refused(cli, option):
    outcome = cli("build", "p.csv", option, "en", f"{option}=en", files={"p.csv": EIGHT})
    assert outcome.status == 2
    assert f"{option} takes one value, and was given 2 times" in outcome.err


def test_every_command_refuses_it(cli):
    assert "--lang admite un solo valor" in cli("verify", "r.pdf", "--lang", "es", "--lang", "es").err


def test_a_list_and_a_switch_may_repeat(cli):
    outcome = cli("build", "p.csv", "--json", "--json", "-o", "a.json", "-o", "b.json", files={"p.csv": EIGHT})
    assert outcome.status == 0
