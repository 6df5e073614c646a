"""The hub that class_size.py starts. Not for teaching: every server runs as the same user."""

import os

c = get_config()  # noqa: F821 (JupyterHub supplies it)

public, hub, proxy = os.environ["CLASS_SIZE_PORTS"].split()
c.JupyterHub.bind_url = f"http://127.0.0.1:{public}"
c.JupyterHub.hub_bind_url = f"http://127.0.0.1:{hub}"
c.ConfigurableHTTPProxy.api_url = f"http://127.0.0.1:{proxy}"
c.ConfigurableHTTPProxy.command = [os.environ["CLASS_SIZE_PROXY"]]

# Nobody can log in. The benchmark acts for the students, with a token made for this run.
c.JupyterHub.authenticator_class = "null"
c.JupyterHub.services = [{"name": "benchmark", "api_token": os.environ["CLASS_SIZE_TOKEN"]}]
c.JupyterHub.load_roles = [
    {
        "name": "benchmark",
        "services": ["benchmark"],
        "scopes": ["admin:users", "admin:servers", "access:servers"],
    }
]

c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = os.path.abspath("{username}")
c.Spawner.ip = "127.0.0.1"
c.Spawner.args = ["--allow-root"]
c.Spawner.environment = {  # as in teaching/hub/values.yaml
    "OPENBLAS_NUM_THREADS": "1",
    "BETALIB_FOLDER": os.environ["CLASS_SIZE_FOLDER"],
}
c.Spawner.http_timeout = 120
