"""What torchrun starts in each process: `python -m training.lora.rank JOB_FOLDER`."""

import math
import os
import sys
import traceback
from contextlib import nullcontext
from pathlib import Path

import torch
import torch.distributed as dist
from datasets import load_from_disk

from newsloom.errors import NewsloomError
from training.lora.batches import FEWEST_STEPS, plan_steps
from training.lora.job import Job
from training.lora.journal import EVALUATION_LOSS, TRAINING_LOSS, open_journal
from training.lora.learner import Learner

_MOST_STEPS_BETWEEN_CHECKPOINTS = 200


def train(job: Job, device: torch.device) -> None:
    examples = load_from_disk(str(job.examples))
    training, validation = examples["train"], list(examples.get("validation", []))
    plan = plan_steps(list(training["tokens"]), job.recipe)
    interval = min(len(plan) // FEWEST_STEPS, _MOST_STEPS_BETWEEN_CHECKPOINTS)
    learner = Learner(job.recipe, len(plan), device, job.checkpoint)

    with open_journal(job, len(plan)) if dist.get_rank() == 0 else nullcontext() as journal:

        def record(curve: str, loss: float) -> None:
            if not math.isfinite(loss):
                raise NewsloomError(
                    f"the loss is {loss} at step {learner.steps_done}; lower the recipe's learning_rate"
                )
            if journal:
                journal.record(curve, learner.steps_done, loss)

        if journal:
            journal.run.log_figures({"weights_held_by_rank_0": learner.weights_held}, learner.steps_done)
        if validation and not learner.steps_done:
            record(EVALUATION_LOSS, learner.evaluate(validation))
        for step in plan[learner.steps_done :]:
            record(TRAINING_LOSS, learner.train([training[number] for number in step]))
            if learner.steps_done % interval == 0 or learner.steps_done == len(plan):
                if validation:
                    record(EVALUATION_LOSS, learner.evaluate(validation))
                learner.save_checkpoint()
        learner.save_adapter(job.adapter)


def join_ranks(job: Job) -> torch.device | None:
    """This rank's device, or None if no GPU is left for it: the others then share its examples."""
    gpus, local = torch.cuda.device_count(), int(os.environ["LOCAL_RANK"])
    working = working_processes(job.recipe.processes, gpus)
    if local >= working:
        return None
    device = torch.device("cuda", local) if gpus else torch.device("cpu")
    if gpus:
        torch.cuda.set_device(device)
    dist.init_process_group(
        "nccl" if gpus else "gloo",
        store=dist.FileStore(str(job.meeting)) if job.recipe.machines == 1 else None,
        rank=int(os.environ["GROUP_RANK"]) * working + local,
        world_size=working * job.recipe.machines,
    )
    return device


def working_processes(processes: int, gpus: int) -> int:
    """As many as have a GPU each and can share a step evenly, so that the adapter comes out the same."""
    return max(count for count in range(1, (gpus or processes) + 1) if processes % count == 0)


def main(folder: Path) -> None:
    job = Job.read(folder)
    try:
        if device := join_ranks(job):
            train(job, device)
            dist.barrier()
            dist.destroy_process_group()
    except Exception as error:
        job.errors.mkdir(exist_ok=True)
        cause = str(error) if isinstance(error, NewsloomError) else traceback.format_exc()
        (job.errors / os.environ["RANK"]).write_text(cause, encoding="utf-8")
        sys.exit(1)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
