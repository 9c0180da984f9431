"""Starting the ranks, and keeping what they make."""

import hashlib
import os
import shlex
import shutil
import socket
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from uuid import uuid4

from datasets import Dataset, DatasetDict

from evaluation.plots import loss_plot, smoothed
from evaluation.sampling import balanced
from newsloom.errors import NewsloomError
from newsloom.extractor.workers import usable_cores
from newsloom.files import replacing
from newsloom.llm.adapter import CARD, Card
from newsloom.llm.outline import OUTLINE_VERSION
from newsloom.llm.prompts import library
from newsloom.llm.tokenizer import load_tokenizer
from newsloom.progress import log
from training.cot.dataset import open_dataset
from training.cot.tokens import tokenize
from training.lora.job import Job
from training.lora.journal import EVALUATION_LOSS, TRAINING_LOSS
from training.recipe import Recipe, Training
from training.tracking import TRAINING, Run, Tracker
from training.workspace import Workspace

REGISTERED_NAME = "newsloom-adapter"
LOSS_PLOT = "loss.png"

# Runs a command with extra environment variables, and raises if it fails.
Launcher = Callable[[Sequence[str], Mapping[str, str]], object]


@dataclass(frozen=True)
class Trained:
    run: Run
    version: str
    examples: int
    loss_plot: bytes
    last_losses: dict[str, float]


def run_command(command: Sequence[str], environment: Mapping[str, str]) -> None:
    subprocess.run(command, env=os.environ | dict(environment), check=True)


def train_adapter(workspace: Workspace, recipe: Recipe, launch: Launcher = run_command) -> Trained:
    """Train on the dataset, or go on from where a killed run of the same training on the same dataset stopped."""
    dataset, manifest = open_dataset(workspace)
    if manifest.dialect != recipe.dialect:
        raise NewsloomError(
            f"cot_dataset was built with {manifest.dialect}, not {recipe.dialect}: materialize it again."
        )
    settings = recipe.model_dump(include=set(Training.model_fields))
    folder = workspace.output("checkpoints") / hashlib.sha256(f"{manifest.digest}{settings}".encode()).hexdigest()[:16]
    killed = Job.read(folder) if Job.file_in(folder).exists() else None

    with Tracker(workspace).run(TRAINING, "adapter", resume=killed.run_id if killed else None) as run:
        job = Job(recipe=recipe, folder=folder, run_id=run.id, home=workspace.root)
        examples = _choose_examples(dataset, recipe)
        run.log_parameters(settings | {"dataset_digest": manifest.digest, "examples": len(examples["train"])})
        run.client.set_tag(run.id, "strategy", recipe.strategy)
        with replacing(job.examples) as scratch:
            examples.save_to_disk(scratch)
        job.write()
        _run_ranks(job, launch)
        _write_card(job)

        curves = {name: curve for name in (TRAINING_LOSS, EVALUATION_LOSS) if (curve := run.curve(name))}
        for name, curve in curves.items():
            run.log_curve(f"{name}_smoothed", smoothed(curve))
        picture = loss_plot(curves)
        (job.adapter / LOSS_PLOT).write_bytes(picture)
        run.log_file(job.adapter / LOSS_PLOT)
        version = run.register(REGISTERED_NAME, job.adapter)
    with replacing(workspace.output("lora_adapter")) as scratch:
        job.adapter.rename(scratch)
    shutil.rmtree(folder)
    return Trained(
        run, version, len(examples["train"]), picture, {name: curve[-1][1] for name, curve in curves.items()}
    )


def _choose_examples(dataset: DatasetDict, recipe: Recipe) -> DatasetDict:
    def choose(examples: Dataset, cap: int | None) -> Dataset:
        rows = [row | {"number": n} for n, row in enumerate(examples.select_columns(["site", "language", "fields"]))]
        # Every example costs about the same, so those that teach more fields go first.
        rows.sort(key=lambda row: -len(row["fields"]))
        chosen = examples.select([row["number"] for row in balanced(rows, cap)])
        return chosen.map(partial(tokenize, tokenizer=load_tokenizer(recipe.base_model)), new_fingerprint=uuid4().hex)

    caps = {"train": recipe.training_examples, "validation": recipe.validation_examples}
    return DatasetDict({side: choose(dataset[side], cap) for side, cap in caps.items() if side in dataset})


def torchrun_command(job: Job, machine: int) -> list[str]:
    recipe = job.recipe
    in_a_file = ["--rdzv-backend=c10d", "--rdzv-conf=store_type=file", f"--rdzv-endpoint={job.torchrun_meeting}"]
    meeting = [*in_a_file, "--local-addr=127.0.0.1"]
    if recipe.machines > 1:
        meeting = [f"--nnodes={recipe.machines}", f"--node-rank={machine}", f"--rdzv-endpoint={recipe.rendezvous}"]
    torchrun = [sys.executable, "-P", "-m", "torch.distributed.run", f"--nproc-per-node={recipe.processes}", *meeting]
    # Isolated from the working folder, where a user may have a `training` of their own.
    return [*torchrun, "--no-python", sys.executable, "-P", "-m", "training.lora.rank", str(job.folder)]


def _run_ranks(job: Job, launch: Launcher) -> None:
    shutil.rmtree(job.errors, ignore_errors=True)
    job.meeting.unlink(missing_ok=True)
    job.torchrun_meeting.unlink(missing_ok=True)
    for machine in range(1, job.recipe.machines):
        log.warning("Run this on machine %d: %s", machine + 1, shlex.join(torchrun_command(job, machine)))
    try:
        launch(torchrun_command(job, 0), _environment(job.recipe))
    except Exception as error:
        # The other ranks then fail only because this one has gone.
        if first := min(job.errors.glob("*"), key=lambda path: path.stat().st_mtime_ns, default=None):
            raise NewsloomError(f"Training failed in rank {first.name}: {first.read_text(encoding='utf-8')}") from error
        raise NewsloomError(f"Training was killed or could not start ({error}). Run it again to resume.") from error


def _environment(recipe: Recipe) -> dict[str, str]:
    # On a CPU, two processes of one thread train half as fast again as one of two.
    threads = os.environ.get("OMP_NUM_THREADS") or str(max(1, usable_cores() // recipe.processes))
    if recipe.machines > 1:
        return {"OMP_NUM_THREADS": threads}
    # Left to itself, torch listens on every address, and trusts whoever connects.
    loopback = socket.if_indextoname(1)
    return {
        "OMP_NUM_THREADS": threads,
        "GLOO_SOCKET_IFNAME": loopback,
        "NCCL_SOCKET_IFNAME": loopback,
        "TORCH_DISABLE_SHARE_RDZV_TCP_STORE": "1",
    }


def _write_card(job: Job) -> None:
    with Path(job.adapter, "adapter_model.safetensors").open("rb") as weights:
        card = Card(
            dialect=job.recipe.dialect,
            prompt_version=library().version,
            outline_version=OUTLINE_VERSION,
            rank=job.recipe.lora_rank,
            weights_digest=hashlib.file_digest(weights, "sha256").hexdigest(),
        )
    (job.adapter / CARD).write_text(card.model_dump_json(indent=1), encoding="utf-8")
    # peft's model card is a form with nothing filled in.
    (job.adapter / "README.md").unlink(missing_ok=True)
