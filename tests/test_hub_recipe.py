"""What can be checked of the hub recipe without a cluster."""

import asyncio
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
import pytest
import yaml

from betalib.course import lessons

ROOT = Path(__file__).parents[1]
README = (ROOT / "teaching/hub/README.md").read_text("utf-8")
VALUES = yaml.safe_load((ROOT / "teaching/hub/values.yaml").read_text("utf-8"))
PRIVATE = yaml.safe_load(re.search(r"(?s)```yaml\n(.*?)```", README)[1])
NEEDS_HUB = "needs the hub tools: run `uv run --group hub pytest`"


def settings(tree, above=()):
    """Nested values as {path: value}."""
    if not isinstance(tree, dict):
        return {above: tree}
    return {p: v for key in tree for p, v in settings(tree[key], (*above, key)).items()}


def test_the_readme_replaces_every_placeholder_and_invents_no_key():
    shipped = settings(VALUES)
    placeholders = {path for path, value in shipped.items() if value in ("", [])}
    placeholders |= {path for path, value in shipped.items() if ".invalid" in str(value)}
    assert placeholders <= set(settings(PRIVATE)) <= set(shipped)


def test_https_is_on_even_if_the_placeholders_are_left():
    https = VALUES["proxy"]["https"]
    assert https["enabled"]
    assert https["hosts"], "with no host, the chart falls back to plain HTTP"
    assert all(host.endswith(".invalid") for host in https["hosts"])


def test_students_are_confined():
    student = VALUES["singleuser"]
    assert student["uid"] != 0 and not student["allowPrivilegeEscalation"]
    assert student["memory"]["limit"] and student["cpu"]["limit"]
    assert student["storage"]["type"] == "dynamic"
    assert student["networkPolicy"]["enabled"]
    assert not student["networkPolicy"]["egressAllowRules"]["privateIPs"]
    assert VALUES["cull"]["enabled"] and not VALUES["cull"]["users"]


def test_work_is_saved_on_the_disk_and_the_disk_hides_no_code():
    home = VALUES["singleuser"]["storage"]["homeMountPath"]
    assert VALUES["hub"]["config"]["KubeSpawner"]["working_dir"] == home
    assert not Path(re.search(r"--target-repo-dir (/\S+)", README)[1]).is_relative_to(home)
    assert f"--user-id {VALUES['singleuser']['uid']} " in README


@pytest.mark.parametrize(
    ("filled_in", "admitted"),
    [
        ({}, []),
        ({"allowed_users": ["Student"], "admin_users": ["teacher"]}, ["student", "teacher"]),
    ],
)
def test_only_listed_names_may_log_in(filled_in, admitted):
    github = pytest.importorskip("oauthenticator.github", reason=NEEDS_HUB).GitHubOAuthenticator
    config = VALUES["hub"]["config"]
    assert config["JupyterHub"]["authenticator_class"] == "github"
    assert set(config["GitHubOAuthenticator"]) <= set(github.class_trait_names(config=True))

    class SignedIn(github):
        async def authenticate(self, handler, name):  # stands in for GitHub, which vouches for all
            state = {"token_response": {"access_token": "", "token_type": "bearer"}}
            return {"name": name, "admin": name in self.admin_users or None, "auth_state": state}

    login = SignedIn(**config["GitHubOAuthenticator"] | filled_in)
    login.allowed_users = {login.normalize_username(name) for name in login.allowed_users}
    names = ["student", "teacher", "stranger", "admin"]
    assert [n for n in names if asyncio.run(login.get_authenticated_user(None, n))] == admitted


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="the recipe starts from a git clone")
def test_the_image_gets_the_course_and_no_homework(tmp_path):
    export = re.search(r"(?m)^(git archive .*) \S+$", README)[1]
    subprocess.run(f"{export} '{tmp_path}'", shell=True, cwd=ROOT, check=True)
    for needed in ("environment.yml", "pyproject.toml", "postBuild", "betalib/server.py"):
        assert (tmp_path / needed).is_file()
    assert not (tmp_path / ".git").exists()
    for file in filter(Path.is_file, tmp_path.rglob("*")):
        assert "homework" not in str(file.relative_to(tmp_path))
        assert b"### BEGIN HIDDEN TESTS" not in file.read_bytes()


def git(folder, *arguments):
    identity = ["-c", "user.name=Teacher", "-c", "user.email=teacher@example.edu"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


def test_a_students_edits_survive_an_update(tmp_path):
    pytest.importorskip("nbgitpuller", reason=NEEDS_HUB)
    teacher, student, name = tmp_path / "beta-class", tmp_path / "home", lessons()[0].name
    git(tmp_path, "init", "-b", "main", teacher)

    def publish_and_pull(notebook, file):
        nbformat.write(notebook, teacher / file)
        git(teacher, "add", ".")
        git(teacher, "commit", "-m", "Hand out")
        puller = [sys.executable, "-m", "nbgitpuller.pull", teacher.as_uri(), "main", student]
        subprocess.run(puller, check=True, capture_output=True)
        return nbformat.read(student / name, as_version=4)

    lesson = nbformat.read(lessons()[0], as_version=4)
    worked = publish_and_pull(lesson, name)
    first, *_, last = (i for i, cell in enumerate(lesson.cells) if cell.cell_type == "markdown")
    code = [cell for cell in worked.cells if cell.cell_type == "code"]
    for count, cell in enumerate(code, start=100):
        cell.execution_count, cell.outputs = count, []
    code[-1].source += "\nmy_answer = 42"
    worked.cells[first].source = "The student's heading"
    nbformat.write(worked, student / name)

    lesson.cells[first].source = "The teacher's heading"
    lesson.cells[last].source += "\n\nA correction."
    publish_and_pull(lesson, name)
    merged = publish_and_pull(nbformat.v4.new_notebook(), "extra.ipynb")

    worked.cells[last].source = lesson.cells[last].source
    assert merged == worked
    assert (student / "extra.ipynb").exists()


def test_the_conda_environment_agrees_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text("utf-8"))["dependencies"]
    listed = {line.replace("matplotlib-base", "matplotlib") for line in conda + pip["pip"]}
    for_tests = set(project["dependency-groups"]["dev"])
    assert for_tests <= listed
    assert listed - for_tests - set(project["project"]["dependencies"]) == {
        "python=3.12",
        "pip",
        "-e .",
    }
