from constellation.data import backups


def test_importing_backing_up_and_restoring_beside_a_daemon(pattern):
    pattern.start_daemon()
    pattern.wait_until(lambda: backups.last_good(pattern.home))
    rows = "".join(f"Job {number} {'of many words ' * 30},2031-03-05\n" for number in range(3000))
    (pattern.cwd / "bad.csv").write_text(f"Task,Due\n{rows}Last,2031-02-30\n")
    (pattern.cwd / "good.csv").write_text(f"Task,Due\n{rows}")

    refused = pattern.run("import", "bad.csv", "--yes")
    assert refused.returncode == 1 and "Line 3002 has the date “2031-02-30”" in refused.stderr
    unasked = pattern.run("import", "good.csv")
    assert "This adds 3000 tasks" in unasked.stdout and "add --yes" in unasked.stderr
    assert "Imported 3000 tasks" in pattern.run("import", "good.csv", "--yes").stdout

    first = pattern.daemon_pid
    assert "3000 tasks" in pattern.run("restore", "--yes").stdout
    assert pattern.daemon_pid not in (None, first)
    assert pattern.json("tasks") == {"tasks": []}
    assert [each.kind for each in backups.listed(pattern.home)] == ["before-restore", "daily"]
