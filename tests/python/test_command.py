"""The command that the wheel installs."""

import json
import os
import signal
import subprocess
import sys
import time
from importlib import metadata

import pytest

PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.fixture(params=[["hanoi"], [sys.executable, "-m", "hanoi"]], ids=["script", "module"])
def hanoi(request, tmp_path):
    """Starts the command in a folder of its own, with Ctrl-C as a terminal has it."""
    started = []

    def start(*arguments):
        command = ["env", "--default-signal=INT", *request.param, *arguments]
        started.append(subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.DEVNULL, **PIPES))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


def outcome(process):
    stdout, stderr = process.communicate(timeout=60)
    return process.returncode, stdout.decode(), stderr.decode()


def wait_for_text(path):
    deadline = time.monotonic() + 60
    while not (path.exists() and path.stat().st_size):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_output_and_exit_status_are_the_commands_own(hanoi):
    far = hanoi("solve", "64", "--first-move", "2^63", "--count", "1")
    assert outcome(far) == (0, "Move disk 64 from A to C\n", "")
    assert outcome(hanoi("--version")) == (0, f"hanoi {metadata.version('hanoi-solvers')}\n", "")
    assert outcome(hanoi("locate", "BBB"))[0] == 1
    status, _, complaint = outcome(hanoi("solve", "--nonsense"))
    assert status == 2 and complaint.startswith("error: unexpected argument '--nonsense'")


def test_a_file_name_need_not_be_unicode(hanoi, tmp_path):
    name = os.fsdecode(b"\xff.txt")
    assert outcome(hanoi("solve", "1", "-o", name))[0] == 0
    assert (tmp_path / name).read_text() == "Move disk 1 from A to C\n"


def test_a_closed_pipe_ends_it_quietly(hanoi):
    process = hanoi("solve", "64")
    assert process.stdout.readline() == b"Move disk 1 from A to B\n"
    process.stdout.close()
    assert (process.wait(60), process.stderr.read()) == (0, b"")


def test_compare_starts_the_command_again_as_its_baseline(hanoi):
    mine = "printf 'A B\\nA C\\nB C\\n'"
    status, report, _ = outcome(hanoi("compare", "2", "--time=0.1", "-fjson", "--command", mine))
    assert status == 0
    assert [row["strategy"] for row in json.loads(report)["results"]] == ["hanoi solve", mine]


def test_ctrl_c_ends_it_without_a_traceback(hanoi):
    process = hanoi("solve", "64")
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert (process.wait(60), process.stderr.read()) == (-signal.SIGINT, b"")


def test_ctrl_c_also_ends_the_program_that_compare_runs(hanoi, tmp_path):
    process = hanoi("compare", "3", "--time=30", "--command", "echo $$ > pid; exec sleep 100")
    wait_for_text(tmp_path / "pid")
    process.send_signal(signal.SIGINT)
    assert process.wait(20) == -signal.SIGINT
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)
