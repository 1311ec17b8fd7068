"""`pattern review`, as a real process."""

from pathlib import Path


def test_it_prints_and_saves_a_private_page_over_nothing_but_a_review(pattern, tmp_path):
    pattern.start_daemon()
    pattern.say("add water the fern")
    pattern.say("done with the fern")
    assert "• water the fern" in pattern.run("review").stdout
    assert pattern.json("review")["done"] == ["water the fern"]

    saved = Path(pattern.run("review", "--html", str(tmp_path)).stdout.strip())
    assert saved.parent == tmp_path and "water the fern" in saved.read_text()
    saved.chmod(0o644)
    assert pattern.run("review", "--period", "last week", "--html", str(saved)).returncode == 0
    assert "fern" not in saved.read_text() and saved.stat().st_mode & 0o777 == 0o600

    saved.write_text("my thesis")
    assert "isn't a review" in pattern.refusal("review", "--html", str(saved))
    assert saved.read_text() == "my thesis"
    assert "No such file" in pattern.refusal("review", "--html", str(tmp_path / "no" / "a.html"))
    assert "“next week”" in pattern.refusal("review", "--period", "next week")
