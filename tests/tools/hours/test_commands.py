"""The commands, run against a real home."""

import csv
import io
import json

from click.testing import CliRunner

from constellation.cli import pattern


def test_hours_are_added_shown_billed_and_paid_from_the_command_line(tmp_path):
    def run(*args, status=0):
        env = {"PATTERN_HOME": str(tmp_path), "PATTERN_EMBEDDER": "off"}
        result = CliRunner().invoke(pattern, args, env=env)
        assert result.exit_code == status, result.output
        return result

    run("clients", "rate", "=Café+1", "90 EUR")
    run("hours", "add", "=Café+1", "1:20", "--note", '@SUM(A1);=2+2 "x"\nmore')
    assert "1:20" in run("hours").stdout.splitlines()[-1]
    assert "€120.00" in run("invoices", "make", "=Café+1", "--number", "A-7").stdout
    raw = run("hours", "--csv").stdout_bytes
    assert raw.startswith(b"\xef\xbb\xbf")
    [_, row] = csv.reader(io.StringIO(raw.decode("utf-8-sig")))
    assert row[1:] == ["'=Café+1", "", "1.33", "80", "'@SUM(A1);'=2+2 \"x\" more", "A-7"]
    run("invoices", "paid", "A-7", "20")
    assert json.loads(run("invoices", "--json").stdout)["owed"] == {"EUR": "100.00"}
    assert "€100.00" in run("invoices", "follow-up", "A-7").stdout
    assert "period" in run("hours", "--period", "whenever", status=1).stderr
