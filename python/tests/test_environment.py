"""The package against the built command line. No trainer is needed."""

import json
import multiprocessing
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from squarely import Environment, SquarelyError, problems, verl
from squarely.pipe import close_pipes
from squarely.tools import collect_terms
from squarely.trl import Adapter

EXPANSION = {"task": "expansion", "problem": {"expression": "(x + 1)**2"}}
EXPANDED = "<<<x**2 + 2*x + 1>>>"
SQUARE = {"polynomial": "x**2 + 2*x + 1"}
CALL = '<tool_call>{"name": "factorize_polynomial", "arguments": {"expression": "x**2 + 2*x + 1"}}</tool_call>'
RIGHT = '<<<{"success": true, "SOSPolynomial": "(x + 1)**2"}>>>'


def play(environment):
    episode = environment.reset(SQUARE)
    assert "(x + 1)**2" in episode.step(CALL).messages[0]["content"]
    return episode.step(RIGHT).result.reward, environment.pipe().process.pid


@pytest.mark.parametrize(("profile", "expected"), [("paper", [1, 0.55, 0, -1]), ("gated", [1, 0.1, 0, -1])])
def test_a_batch_larger_than_the_pipes_is_answered_in_order(profile, expected):
    responses = [EXPANDED, "<<<x>>>", "<<<\ud83d\u2028?>>>", "no\nanswer"] * 500
    results = Environment(profile=profile).score_all([EXPANSION] * len(responses), responses)
    assert [result.reward for result in results] == expected * 500


def test_threads_share_a_pipe_and_each_worker_process_has_its_own(tmp_path):
    environment = Environment({"tools": "text"}, out=tmp_path)
    with ThreadPoolExecutor(8) as threads:
        ((reward, own),) = set(threads.map(play, [environment] * 40))
    with multiprocessing.get_context("fork").Pool(1) as workers:
        (other_reward, other), again = workers.map(play, [environment] * 2)
    assert (reward, other_reward, again[1]) == (1, 1, other)
    assert other != own == play(environment)[1]
    assert sorted(len(file.read_text().splitlines()) for file in tmp_path.glob("*.jsonl")) == [3, 42]


def test_environments_of_different_names_share_a_folder(tmp_path):
    for name in ("org/train", "org/test"):
        assert Environment(out=tmp_path, name=name).score(SQUARE, RIGHT).reward == 1
    assert len(list(tmp_path.glob("*.jsonl"))) == 2


def test_a_forked_process_is_refused_its_parents_episode():
    episode = Environment().reset(SQUARE)

    def step():
        with pytest.raises(SquarelyError, match="process that reset it"):
            episode.step(RIGHT)
        sys.exit(7)

    child = multiprocessing.get_context("fork").Process(target=step, daemon=True)
    child.start()
    child.join(60)
    assert (child.exitcode, episode.step(RIGHT).result.reward) == (7, 1)


def test_a_client_s_message_is_read_and_deep_arguments_are_only_an_invalid_call():
    episode = Environment().reset(SQUARE)
    arguments = {"expression": json.loads("[" * 300 + "]" * 300)}
    step = episode.step({"tool_calls": [{"function": {"name": "expand_polynomial", "arguments": arguments}}]})
    assert json.loads(step.messages[0]["content"])["status"] == "error"
    message = SimpleNamespace(model_dump=lambda: {"role": "assistant", "content": RIGHT, "tool_calls": None})
    assert episode.step(message).result.reward == 1


def test_a_death_fails_what_was_under_way_and_the_next_episode_plays():
    environment = Environment({"tools": "text"})
    episode, pipe = environment.reset(SQUARE), environment.pipe()
    pipe.process.send_signal(signal.SIGSTOP)
    waiting = pipe.ask({"op": "reset", "problem": SQUARE})
    pipe.process.kill()
    for attempt in (waiting.result, lambda: episode.step(RIGHT)):
        with pytest.raises(SquarelyError, match="exited with status -9"):
            attempt()
    assert play(environment)[0] == 1


@pytest.mark.parametrize(
    ("command", "said"), [("no-such-program", "could not be started"), ("sh -c 'echo broken >&2'", "broken")]
)
def test_a_command_that_does_not_run_says_why(monkeypatch, command, said):
    monkeypatch.setenv("SQUARELY_COMMAND", command)
    with pytest.raises(SquarelyError, match=said):
        Environment().reset(SQUARE)
    close_pipes()


def test_the_script_is_the_command_line():
    script = [sys.executable, "-c", "from squarely.command import main; main()"]
    done = subprocess.run([*script, "verify", "x^2 + 1", "x^2", "--json"], capture_output=True, check=False)
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (1, "identity")


def test_a_bad_problem_raises():
    with pytest.raises(SquarelyError, match="refused"):
        Environment().score({"polynomial": "sin(x)"}, RIGHT)


def test_trl_rows_hold_no_answer_and_are_rewarded():
    items = problems(1, task="all", split="test")
    adapter = Adapter()
    rows = adapter.rows(items)
    assert "reference" not in json.dumps(rows)
    completions = [[{"role": "assistant", "content": f"<<<{item['reference']}>>>"}] for item in items]
    assert adapter.reward([row["prompt"] for row in rows], completions) == [1] * 9
    columns = {"task": [item["task"] for item in items], "problem": [json.dumps(item["problem"]) for item in items]}
    assert adapter.reward([[]] * 9, completions, **columns) == [1] * 9


def test_verl_scores_the_models_turns_and_not_the_tool_results():
    (row,) = verl.rows([SQUARE])

    def score(*turns, result="0"):
        text = f"\nuser\n<tool_response>\n{result}\n</tool_response>\nassistant\n".join(turns)
        return verl.compute_score("squarely", text, row["reward_model"]["ground_truth"], row["extra_info"])

    assert score(CALL, RIGHT) == {"score": 1, "acc": 1}
    assert score(CALL, "So there.", result=RIGHT) == {"score": -1, "acc": 0}
    assert score(*[CALL] * 11, RIGHT)["score"] == -1


def test_a_tool_function_gives_the_observation():
    assert json.loads(collect_terms("x*y + x"))["collected"] == "x*(y + 1)"
