"""Real processes with a model: set-up, a reply as it is written, and a kill in mid-turn."""

import stat
import threading


def test_setup_tries_a_model_and_keeps_its_key_out_of_the_config(pattern, provider):
    pattern.home.create()
    pattern.home.config_file.write_text("# mine\nnudges_per_day = 2\n")
    answers = f"5\n{provider.url}\nscripted\nsk-secret\n"
    provider.will(provider.fault(401), provider.call("ready"), "Loud, and cosy.")
    refused = pattern.run("setup", "model", input=answers)
    assert refused.returncode == 1 and "Nothing was saved" in refused.stderr
    assert not pattern.home.keys_file.exists()

    assert pattern.run("setup", "model", input=answers).returncode == 0
    config = pattern.home.config_file.read_text()
    assert config.startswith("# mine\n") and "sk-secret" not in config
    assert stat.S_IMODE(pattern.home.keys_file.stat().st_mode) == 0o600
    assert pattern.say("the rain on the skylight") == "Loud, and cosy.\n"
    assert provider.headers[-1]["Authorization"] == "Bearer sk-secret"
    assert pattern.json("usage")["tokens_today"] == 1050


def test_a_reply_comes_sentence_by_sentence_and_a_kill_doubles_nothing(pattern, provider):
    pattern.env |= {"PATTERN_MODEL": "scripted", "PATTERN_MODEL_URL": provider.url}
    go_on = threading.Event()
    provider.will(["Rain is loud. And ", go_on, "cosy. I've booked a roofer."], "")
    chat = pattern.start_on_terminal()
    chat.expect("Three things to try")
    chat.type("the rain on the skylight\r")
    chat.expect("Pattern: Rain is loud.")
    go_on.set()
    chat.expect("And cosy.")
    chat.expect("I haven't set or changed anything")
    assert chat.text.count("Rain is loud.") == 1 and "roofer" not in chat.text

    provider.will(provider.call("task_add", title="fix the gutters"), provider.HANG)
    chat.type("@entropy ugh, the state of that roof. add gutters to my list\r")
    assert provider.is_hanging.wait(60)
    pattern.kill_daemon()
    chat.expect("(?s)fix the gutters.*cut off.*that\\s+roof")
    assert [task["title"] for task in pattern.json("tasks")["tasks"]] == ["fix the gutters"]
