import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import torch
from peft import PeftModel
from safetensors.torch import load_file

from newsloom.errors import NewsloomError
from newsloom.llm.adapter import Adapter
from newsloom.llm.backends.transformers import load_base
from training.cot.dataset import open_dataset
from training.lora.batches import plan_steps
from training.lora.launch import run_command, train_adapter
from training.lora.rank import working_processes

SHARED_BY_TWO = {"processes": 2, "accumulation": 1}
GPUS = torch.cuda.device_count()


def weights(home):
    saved = load_file(home.input("lora_adapter") / "adapter_model.safetensors")
    return torch.cat([saved[name].flatten() for name in sorted(saved) if "lora_B" in name])


def losses(training, curve="train_loss"):
    return [loss for _, loss in training.run.curve(curve)]


def assert_same_training(home, training, reference):
    """Up to bf16's rounding, which depends on the order of sums."""
    assert losses(training) == pytest.approx(losses(reference[1]), rel=2e-3)
    assert losses(training, "eval_loss") == pytest.approx(losses(reference[1], "eval_loss"), rel=2e-3)
    assert (weights(home) - weights(reference[0])).norm() < 0.05 * weights(home).norm()


def test_the_loss_falls_and_mlflow_has_the_whole_story(trained, tiny_recipe):
    home, training = trained
    run = training.run.client.get_run(training.run.id)
    for curve in ("train_loss", "eval_loss", "train_loss_smoothed", "eval_loss_smoothed"):
        assert len(losses(training, curve)) >= 10
        assert losses(training, curve)[-1] < 0.95 * losses(training, curve)[0]
    assert run.data.params["dataset_digest"] == open_dataset(home)[1].digest
    assert "loss.png" in [file.path for file in training.run.client.list_artifacts(training.run.id)]
    assert training.run.client.get_model_version("newsloom-adapter", training.version).run_id == training.run.id
    assert Adapter.load(home.input("lora_adapter")).card.dialect == tiny_recipe.dialect


def test_lora_plus_moves_the_b_matrices_faster_and_saves_no_base_weight(trained, tiny_recipe):
    saved = load_file(trained[0].input("lora_adapter") / "adapter_model.safetensors")
    assert all("lora_" in name for name in saved)
    # B starts at nought, and Adam moves a weight by about one learning rate a step at most.
    assert weights(trained[0]).abs().max() > 3 * len(losses(trained[1])) * tiny_recipe.learning_rate


def test_ddp_matches_one_process_at_the_same_total_batch(copy_of_dataset_home, tiny_recipe, trained):
    home = copy_of_dataset_home()
    assert_same_training(home, train_adapter(home, tiny_recipe.model_copy(update=SHARED_BY_TWO)), trained)


@pytest.mark.parametrize(("processes", "gpus", "working"), [(2, 0, 2), (2, 1, 1), (2, 8, 2), (8, 3, 2), (6, 4, 3)])
def test_a_machine_with_fewer_gpus_than_processes_shares_each_step_evenly(processes, gpus, working):
    assert working_processes(processes, gpus) == working


@pytest.mark.skipif(GPUS, reason="both machines would take this one's first GPU")
def test_two_machines_match_one(copy_of_dataset_home, tiny_recipe, trained):
    with socket.create_server(("127.0.0.1", 0)) as free:
        two = {"machines": 2, "accumulation": 1, "rendezvous": f"127.0.0.1:{free.getsockname()[1]}"}

    def on_both(command, environment):
        second = [word.replace("--node-rank=0", "--node-rank=1") for word in command]
        with subprocess.Popen(second, env=os.environ | environment):
            run_command(command, environment)

    home = copy_of_dataset_home()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OMP_NUM_THREADS", "1")
        assert_same_training(home, train_adapter(home, tiny_recipe.model_copy(update=two), on_both), trained)


def test_fsdp_shards_the_weights_and_resumes_in_the_same_run_after_a_kill(copy_of_dataset_home, tiny_recipe, trained):
    listening = set()

    def kill_after_a_checkpoint(command, environment):
        with subprocess.Popen(command, env=os.environ | environment) as torchrun:
            while not Path(command[-1], "checkpoint.pt").exists() and torchrun.poll() is None:
                time.sleep(0.005)
            ranks = psutil.Process(torchrun.pid).children()
            for rank in ranks:
                rank.suspend()
            for process in [psutil.Process(torchrun.pid), *ranks]:
                listening.update(c.laddr.ip for c in process.net_connections() if c.status == psutil.CONN_LISTEN)
            for rank in ranks:
                with suppress(psutil.NoSuchProcess):
                    rank.kill()
        raise subprocess.CalledProcessError(torchrun.returncode, "torchrun")

    home = copy_of_dataset_home()
    recipe = tiny_recipe.model_copy(update=SHARED_BY_TWO | {"strategy": "fsdp", "gradient_checkpointing": True})
    with pytest.raises(NewsloomError):
        train_adapter(home, recipe, kill_after_a_checkpoint)
    assert listening == {"127.0.0.1"}
    [checkpoint] = home.output("checkpoints").glob("*/checkpoint.pt")
    stopped_at = torch.load(checkpoint)["schedule"]["last_epoch"]
    training = train_adapter(home, recipe)

    assert 0 < stopped_at < len(losses(training))
    assert training.run.curve("weights_held_by_rank_0")[-1][0] == stopped_at
    [run] = training.run.client.search_runs([training.run.client.get_run(training.run.id).info.experiment_id])
    assert run.info.status == "FINISHED"
    assert_same_training(home, training, trained)
    held, whole = (result.run.curve("weights_held_by_rank_0")[-1][1] for result in (training, trained[1]))
    assert held == pytest.approx(whole / working_processes(2, GPUS), rel=0.02)

    model = PeftModel.from_pretrained(load_base(recipe.base_model), home.input("lora_adapter"))
    tokens = torch.arange(9)[None]
    with model.disable_adapter():
        untuned = model(tokens).logits
    assert not torch.allclose(model(tokens).logits, untuned)


def test_a_failed_rank_fails_training_with_its_own_error(copy_of_dataset_home, tiny_recipe):
    def with_the_examples_gone(command, environment):
        shutil.rmtree(Path(command[-1], "examples", "train"))
        run_command(command, environment)

    home = copy_of_dataset_home()
    with pytest.raises(NewsloomError, match=r"(?s)failed in rank \d.*FileNotFoundError"):
        train_adapter(home, tiny_recipe.model_copy(update=SHARED_BY_TWO), with_the_examples_gone)
    assert not home.output("lora_adapter").exists()


def test_a_dataset_of_another_dialect_is_refused(dataset_home, tiny_recipe):
    with pytest.raises(NewsloomError, match="materialize it again"):
        train_adapter(dataset_home, tiny_recipe.model_copy(update={"reasoning": False}))


def test_an_epoch_takes_each_example_once_in_steps_of_like_length(tiny_recipe):
    lengths = [(number * 37) % 200 for number in range(200)]
    plan = plan_steps(lengths, tiny_recipe.model_copy(update={"accumulation": 4}))
    assert sorted(number for step in plan for number in step) == list(range(200))
    assert sum(lengths[step[-1]] - lengths[step[0]] for step in plan) / len(plan) < 25
