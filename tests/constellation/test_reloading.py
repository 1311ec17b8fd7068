"""The copy of the last config that worked."""

import resource

from constellation.home import Home
from constellation.reloading import SettingsInForce


def test_it_survives_a_disk_with_no_room_for_the_next(tmp_path):
    (home := Home.at(tmp_path)).create()
    home.config_file.write_text("nudges_per_day = 1\n")
    config = SettingsInForce(home, is_unattended=True)
    home.config_file.write_text("nudges_per_day = 2\n")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        is_taken = config.refresh()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert is_taken and config.settings.nudges_per_day == 2

    home.config_file.write_text("nudges_per_day = [")
    assert SettingsInForce(home, is_unattended=True).settings.nudges_per_day == 1
