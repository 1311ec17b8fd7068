import os
import re
import tomllib
from datetime import time
from pathlib import Path

import pytest

from constellation.config import KEYS, ConfigError, Settings, load_settings
from constellation.config_text import as_toml
from constellation.home import Home

ROOT = Path(__file__).parents[2]
EXAMPLE = (ROOT / "config" / "config.example.toml").read_text()


@pytest.fixture
def load(tmp_path, monkeypatch):
    for variable in [name for name in os.environ if name.startswith("PATTERN_")]:
        monkeypatch.delenv(variable)

    def load(text="", encoding="utf-8", **variables):
        for variable, value in variables.items():
            monkeypatch.setenv(variable, value)
        (tmp_path / "config.toml").write_bytes(text.encode(encoding))
        return load_settings(Home.at(tmp_path))

    return load


def test_the_example_gives_the_defaults_and_shows_every_setting(load):
    assert load(EXAMPLE) == Settings()
    uncommented = re.sub(r"(?m)^# (\w+ = |\[[\w.]+\]$)", r"\1", EXAMPLE)
    assert load(uncommented).model_fields_set >= set(KEYS)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_is_read_however_it_was_saved(load, encoding):
    assert load('# café\r\nZone = "asia/tokyo"\r\n', encoding).zone == "Asia/Tokyo"


@pytest.mark.parametrize(
    ("line", "name", "value"),
    [
        ('day_starts = "5am"', "day_starts", time(5)),
        ('day-starts = "5:30"', "day_starts", time(5, 30)),
        ('day_starts = "12 a.m."', "day_starts", time(0)),
        ("day_starts = 05:30:00", "day_starts", time(5, 30)),
        ("day_starts = 5", "day_starts", time(5)),
        ('QUIET_FROM = "10.30 PM"', "quiet_from", time(22, 30)),
        ('locale = "en-gb"', "locale", "en_GB"),
        ('locale = "en_GB.UTF-8"', "locale", "en_GB"),
        ('zone = "america/new york"', "zone", "America/New_York"),
        ('zone = ""', "zone", None),
        ("zone =", "zone", None),
        ("day_starts = 5am  # early", "day_starts", time(5)),
        ("Day starts: 5:30", "day_starts", time(5, 30)),
        ("; mine\n// too\nzone = “Asia/Tokyo”", "zone", "Asia/Tokyo"),
        ("zone = ‘Asia/Tokyo’ # „home“", "zone", "Asia/Tokyo"),
        ('zone = "Asia/Tokyo', "zone", "Asia/Tokyo"),
        ('zone = "Asia/Tokyo";', "zone", "Asia/Tokyo"),
        ("desktop_notifications = False", "desktop_notifications", False),
        ("embedder_url: http://box:1/a#b=c", "embedder_url", "http://box:1/a#b=c"),
        (r'embedder_model = "C:\new\tiny"', "embedder_model", r"C:\new\tiny"),
        (r'embedder_model = "C:\\new\\tiny"', "embedder_model", r"C:\new\tiny"),
        (r'embedder_model = "\\nas\new\" # x', "embedder_model", "\\\\nas\\new\\"),
        (r"embedder_model = D:\Sam's models", "embedder_model", r"D:\Sam's models"),
        ("embedder_model = '''a\nb: “c”'''\nzone: UTC", "embedder_model", "a\nb: “c”"),
        ('country = "uk"', "country", "GB"),
        ('desktop_notifications = "off"', "desktop_notifications", False),
        ('log_level = "DEBUG"', "log_level", "debug"),
    ],
)
def test_values_are_read_as_people_write_them(load, line, name, value):
    assert getattr(load(line), name) == value


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('zoen = "UTC"', "'zoen'; did you mean zone?"),
        ('timezone = "UTC"', "did you mean zone?"),
        ("xyzzy = 1", "the settings are zone, "),
        ('zone = "Europe/Lundon"', "did you mean Europe/London?"),
        ('zone = "Tokyo"', "did you mean Asia/Tokyo?"),
        ('zone = "GMT+1"', "use a name such as"),
        ('country = "Germany"', "did you mean DE?"),
        ('day_starts = "25:00"', "'25:00', which isn't a time"),
        ("day_starts = 4.30", "isn't a time"),
        ("day_starts 4am", "line 1"),
        ("zone: UTC\n\n[patterns\n", "line 3"),
        ("locale = true", "isn't a locale"),
        ('zone = "UTC"\nZONE = "UTC"', "twice"),
        ('[pattern]\nzone = "UTC"', "[pattern]"),
    ],
)
def test_a_mistake_is_named_with_its_file(load, tmp_path, text, said):
    with pytest.raises(ConfigError, match=re.escape(said)) as refusal:
        load(text)
    assert str(tmp_path / "config.toml") in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_a_variable_wins_over_the_file_but_not_over_arguments(load):
    assert load('zone = "UTC"', PATTERN_ZONE="Asia/Tokyo").zone == "Asia/Tokyo"
    assert Settings().zone is None


@pytest.mark.parametrize(
    ("variable", "said"),
    [("PATTERN_QUIET_FROM", "PATTERN_QUIET_FROM is 'x'"), ("PATTERN_ZOEN", "mean PATTERN_ZONE?")],
)
def test_a_mistake_is_named_with_its_variable(load, variable, said):
    with pytest.raises(ConfigError, match=re.escape(said)):
        load(**{variable: "x"})


def test_variables_that_are_not_settings_are_left_alone(load):
    names = ["PATTERN_HOME", "PATTERN_FILE"]
    assert load(**dict.fromkeys(names, "x")) == Settings()


def test_an_accent_in_a_value_survives_an_old_code_page(load):
    assert load('embedder_model = "modèle €"', "cp1252").embedder_model == "modèle €"


@pytest.mark.parametrize("written", ["[a, b c]", "[“a”, ‘b c’]", "[\n“a”, # x\n'b c',\n]"])
def test_a_list_is_read_however_its_items_are_quoted(written):
    assert tomllib.loads(as_toml(f"x = {written}".encode())) == {"x": ["a", "b c"]}


def test_the_variables_name_a_model_over_the_files(load):
    file = '[model]\nname = "anthropic:m"\nturn_seconds = 9'
    model = load(file, PATTERN_MODEL="phi", PATTERN_MODEL_URL="localhost:8080").sections["model"]
    assert (model.name, model.url, model.turn_seconds) == ("phi", "http://localhost:8080/v1", 9)
    with pytest.raises(ConfigError, match="PATTERN_MODEL_URL can't be used"):
        load(PATTERN_MODEL_URL="x")
