"""What can be checked of the hub recipe without a cluster."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import nbformat
import pytest
import yaml
from oauthenticator.github import GitHubOAuthenticator

from lessonkit.course import lessons
from lessonkit.jupyter.trust import is_lesson

ROOT = Path(__file__).parents[2]
README = (ROOT / "teaching/hub/README.md").read_text("utf-8")
VALUES = yaml.safe_load((ROOT / "teaching/hub/values.yaml").read_text("utf-8"))
in_sh = pytest.mark.skipif(os.name == "nt", reason="the recipe's commands are for a POSIX shell")


@pytest.mark.parametrize(
    ("filled_in", "admitted"),
    [
        ({}, []),
        ({"allowed_users": ["Student"], "admin_users": ["teacher"]}, ["student", "teacher"]),
    ],
)
def test_only_listed_names_may_log_in(filled_in, admitted):
    config = VALUES["hub"]["config"]
    assert set(config["GitHubOAuthenticator"]) <= set(
        GitHubOAuthenticator.class_trait_names(config=True)
    )

    class SignedIn(GitHubOAuthenticator):
        async def authenticate(self, handler, name):  # stands in for GitHub, which vouches for all
            state = {"token_response": {"access_token": "", "token_type": "bearer"}}
            return {"name": name, "admin": name in self.admin_users or None, "auth_state": state}

    login = SignedIn(**config["GitHubOAuthenticator"] | filled_in)
    login.allowed_users = {login.normalize_username(name) for name in login.allowed_users}
    names = ["student", "teacher", "stranger", "admin"]
    assert [n for n in names if asyncio.run(login.get_authenticated_user(None, n))] == admitted


@in_sh
@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="the recipe starts from a git clone")
def test_the_image_gets_a_course_that_installs_and_no_homework(tmp_path):
    uv = shutil.which("uv")
    export = re.search(r"(?m)^(git archive .*) \S+$", README)[1]
    subprocess.run(f"{export} '{tmp_path}'", shell=True, cwd=ROOT, check=True)
    assert (tmp_path / "environment.yml").is_file() and (tmp_path / "postBuild").is_file()
    assert not (tmp_path / ".git").exists()
    for notebook in tmp_path.rglob("*.ipynb"):
        assert b"### BEGIN" not in notebook.read_bytes(), "a homework's solutions"
    subprocess.run([uv, "build", "--quiet", "--wheel"], cwd=tmp_path, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        names = " ".join(wheel.namelist())
    assert "betateach/cli.py" in names and "labextensions/betalib/package.json" in names


def git(folder, *arguments):
    identity = ["-c", "user.name=Teacher", "-c", "user.email=teacher@example.edu"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


def pull(repository, folder):
    puller = [sys.executable, "-m", "nbgitpuller.pull", repository.as_uri(), "main", folder]
    subprocess.run(puller, check=True, capture_output=True)


@in_sh
def test_the_folder_that_wakes_is_filled_only_from_the_teachers_repository(tmp_path, monkeypatch):
    teacher, stranger, home = (tmp_path / name for name in ("teacher", "stranger", "home"))
    publish = re.search(r"(?s)```sh\n(git init.*?)```", README)[1]
    for repository in teacher, stranger:
        commands = publish.replace("../beta-class", f"'{repository}'")
        subprocess.run(["sh", "-ec", commands], cwd=ROOT, check=True, capture_output=True)
        (repository / "answers/lesson_01.py").write_text(f"# by the {repository.name}")
        git(repository, "add", ".")
        git(repository, "commit", "-m", "Hand out")

    student = VALUES["singleuser"]
    waking = Path(student["extraEnv"]["BETALIB_FOLDER"])
    folder = home / waking.relative_to(student["storage"]["homeMountPath"])
    monkeypatch.setenv("BETALIB_FOLDER", str(folder))
    monkeypatch.setenv("LESSONS_REPO", teacher.as_uri())
    for _login in range(2):
        subprocess.run(student["lifecycleHooks"]["postStart"]["exec"]["command"], check=True)
    pull(stranger, folder)
    pull(stranger, home / "other")

    assert (folder / "answers/lesson_01.py").read_text() == "# by the teacher"
    linked = home / re.search(r"urlpath=lab/tree/(\S+ipynb)", README)[1]
    assert linked.is_file() and is_lesson(linked)
    assert not is_lesson(home / "other" / linked.name)


def test_a_students_edits_survive_an_update(tmp_path):
    teacher, student, name = tmp_path / "beta-class", tmp_path / "home", lessons()[0].name
    git(tmp_path, "init", "-b", "main", teacher)

    def publish_and_pull(notebook, file):
        nbformat.write(notebook, teacher / file)
        git(teacher, "add", ".")
        git(teacher, "commit", "-m", "Hand out")
        pull(teacher, student)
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
    listed = {line.replace("-base", "").replace("_", "-") for line in conda + pip["pip"]}
    for_tests = set(project["dependency-groups"]["dev"])
    assert for_tests <= listed
    assert listed - for_tests - set(project["project"]["dependencies"]) == {
        "python=3.12",
        "pip",
        "-e .",
    }
