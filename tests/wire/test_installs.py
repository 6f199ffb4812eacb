"""Each way of installing Xboat, made for real and played on outside the checkout. `make installs` runs these."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.wire.process import CHECKOUT
from tests.wire.table import roll_number, set_table

pytestmark = pytest.mark.installs


def sh(*command):
    return subprocess.check_output(command, text=True).strip()


async def play_across_a_restart(discord, folder, **how):
    how["PYTHONPATH"] = None
    bot = await discord.launch(folder, **how)
    [ann] = (await set_table(discord.guild)).players
    assert roll_number((await ann.slash("check", task="stealth adv")).message) == 1
    for verb in ("health", "backup", "doctor"):
        process = await discord.run(folder, verb, **how)
        assert process.exit_code == 0, process.log
    assert await bot.stop() == 0
    assert not any(text in bot.log for text in (discord.token, "WARNING", "ERROR")), bot.log
    assert (await discord.run(folder, "health", **how)).exit_code == 1
    bot = await discord.launch(folder, **how)
    assert roll_number((await ann.slash("check", task="recon")).message) == 2
    return bot


@pytest.mark.parametrize("source", ["wheel", "git"])
async def test_an_install_runs_outside_the_checkout(discord, tmp_path, source):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    if source == "wheel":
        sh(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, CHECKOUT)
    package = next(tmp_path.glob("*.whl"), f"git+{CHECKOUT.as_uri()}")
    sh(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    sh(*pip, "--python", tmp_path / "venv", "install", "--constraint", CHECKOUT / "requirements.txt", package)
    await play_across_a_restart(discord, tmp_path, command=[tmp_path / "venv/bin/xboat"])


@pytest.fixture
def image():
    """The built image's settings, and its files."""
    if "IMAGE" not in os.environ:
        pytest.skip("`make image` builds one with buildah, as root")
    container = sh("buildah", "from", "--pull-never", os.environ["IMAGE"])
    config = json.loads(sh("buildah", "inspect", "--type", "image", os.environ["IMAGE"]))["Docker"]["config"]
    yield config, Path(sh("buildah", "mount", container))
    sh("buildah", "rm", container)


async def test_the_image_runs_as_compose_runs_it(discord, tmp_path, image):
    config, root = image
    assert (config["Healthcheck"]["Test"], [*config["Volumes"]]) == (["CMD", "xboat", "health"], ["/data"])
    assert not [*root.rglob(".env")]
    assert "TOKEN" not in json.dumps(config)

    # A new volume starts as a copy of the image's folder. All else is read-only.
    sh("cp", "--archive", root / "data", tmp_path / "data")
    container = f"""set -e
        mount --bind {root} {root}; mount -o remount,bind,ro {root}
        mount --rbind /dev {root}/dev; mount -t proc proc {root}/proc; mount --bind data {root}/data
        exec env {" ".join(config["Env"])} unshare --root {root} --wd {config["WorkingDir"]} \
            setpriv --reuid {config["User"]} --regid {config["User"]} --clear-groups --no-new-privs \
            --bounding-set -all {" ".join(config["Entrypoint"])} "$@" """
    command = ["unshare", "--mount", "sh", "-c", container, "-"]
    bot = await play_across_a_restart(discord, tmp_path, command=command)
    assert bot.database.stat().st_uid == 10001

    # As `docker compose cp` leaves a file.
    await bot.stop()
    os.chown(bot.database, 0, 0)
    assert "cannot write to /data/xboat.db" in (await discord.run(tmp_path, command=command)).log
